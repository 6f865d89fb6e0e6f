#include "server/battle/play/importer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::battle {
namespace {

std::string LoggedCell(const Board& board, Point at) {
  return absl::StrCat("(", at.x, ", ", int64_t{board.height()} - 1 - at.y, ")");
}

// Returns whether the map gives the snake a new start after that turn.
bool Restarts(const Game& game, const Position& after) {
  return game.map().moves_snake && after.living() > 0 && after.food().empty();
}

// Returns what the log says of a snake that cannot be so, or else nothing.
std::string Difference(const Game& game, const Position& after, int seat,
                       const Frame::LoggedSnake& logged) {
  const Snake& snake = after.snake(seat);
  if (logged.is_alive() != snake.is_alive())
    return snake.is_alive() ? "is removed, but by the rules it lives"
                            : "lives, but by the rules it is removed";
  if (!snake.is_alive()) {
    // Battlesnake once had no cause of its own for hazards.
    const bool is_same =
        logged.cause == snake.cause() || (logged.cause == Cause::kOutOfHealth &&
                                          snake.cause() == Cause::kHazard);
    return is_same || logged.cause == Cause::kNone
               ? ""
               : "dies of another cause than the rules give";
  }
  const bool restarts = Restarts(game, after);
  const int health = restarts ? kFullHealth : snake.health();
  if (!restarts && std::ssize(logged.body) != snake.length()) {
    return absl::StrCat("has length ", logged.body.size(),
                        ", but the rules give ", snake.length());
  }
  if (restarts && !CheckBody("body", logged.body, after.board()).ok())
    return "has a body that no snake can have";
  const std::vector<Point> body = restarts ? logged.body : after.Body(seat);
  if (const auto [ours, theirs] = std::ranges::mismatch(body, logged.body);
      ours != body.end()) {
    return absl::StrCat("has a segment on ", LoggedCell(after.board(), *theirs),
                        ", which no move brings there");
  }
  if (std::cmp_equal(logged.health, health)) return "";
  return absl::StrCat("has health ", logged.health, ", but the rules give ",
                      health);
}

// Finds the moves that lead to a frame. A log leaves out a removed snake, and
// so its last move. That is taken to be the likeliest one that fits.
class MoveFinder {
 public:
  MoveFinder(const Game& game, const Frame& frame)
      : game_(game), frame_(frame) {
    const Position& before = game.position();
    for (int seat = 0; seat < before.seats(); ++seat) {
      if (!before.snake(seat).is_alive()) continue;
      const std::vector<Point>& body = frame.snakes[seat].body;
      const auto move = std::ranges::find_if(kDirections, [&](Direction way) {
        return !body.empty() && body[0] == before.board().Neighbor(
                                               before.snake(seat).head(), way);
      });
      if (move != kDirections.end()) moves_[seat] = *move;
      // A snake that the map has moved may only seem to have made that move.
      if (move == kDirections.end() || game.map().moves_snake)
        open_.push_back(seat);
    }
  }

  // Two snakes can die of each other, so their moves are tried in pairs. With
  // many, that can get stuck, and then begins again elsewhere.
  Moves Find() {
    constexpr int kTries = 10;
    Random random(frame_.turn);
    Moves best = moves_;
    int least = open_.empty() ? 0 : Improve(best);
    for (int i = 0; i < kTries && least >= kMisfit && open_.size() > 2; ++i) {
      Moves moves = moves_;
      for (const int seat : open_) moves[seat] = kDirections[random.Below(4)];
      if (const int cost = Improve(moves); cost < least) {
        least = cost;
        best = moves;
      }
    }
    return best;
  }

 private:
  static constexpr int kMisfit = 1000;

  int Improve(Moves& best) const {
    int least = Cost(best);
    for (int before = -1; std::exchange(before, least) != least;) {
      for (size_t i = 0; i < open_.size(); ++i) {
        for (size_t j = 0; j <= i; ++j) {
          Moves moves = best;
          for (int pair = 0; pair < 16; ++pair) {
            moves[open_[i]] = kDirections[pair / 4];
            moves[open_[j]] = kDirections[pair % 4];
            if (const int cost = Cost(moves); cost < least) {
              least = cost;
              best = moves;
            }
          }
        }
      }
    }
    return least;
  }

  int Cost(const Moves& moves) const {
    Position after = game_.position();
    after.Play(moves);
    int cost = 0;
    for (int seat = 0; seat < after.seats(); ++seat) {
      if (after.snake(seat).is_alive() != frame_.snakes[seat].is_alive())
        cost += kMisfit;
    }
    for (const int seat : open_) {
      if (!Difference(game_, after, seat, frame_.snakes[seat]).empty())
        cost += kMisfit;
      cost += Unlikeliness(after, seat, moves[seat]);
    }
    return cost;
  }

  int Unlikeliness(const Position& after, int seat, Direction move) const {
    const Position& before = game_.position();
    const Snake& snake = before.snake(seat);
    const Point to = after.snake(seat).head();
    const std::vector<Point>& logged = frame_.snakes[seat].body;
    if (!logged.empty()) return logged[0] == to ? 0 : 1;
    const bool eats = before.board().Contains(to) &&
                      before.HasFood(before.board().CellAt(to));
    const bool has_food_gone = std::ranges::count(frame_.food, to) == 0;
    const Direction heading =
        snake.links() > 0 ? snake.Link(snake.links() - 1) : Direction::kUp;
    // A bot takes an open cell if it can, and a late one goes straight on.
    return (eats ? (has_food_gone ? 0 : 16) : 8) + (before.IsOpen(to) ? 0 : 4) +
           (move == heading             ? 0
            : move == Opposite(heading) ? 2
                                        : 1);
  }

  const Game& game_;
  const Frame& frame_;
  Moves moves_ = {};
  std::vector<int> open_;  // The seats whose moves are not known.
};

absl::StatusOr<MapChange> FindChange(const Game& game, Position after,
                                     const Frame& frame) {
  const Board& board = game.position().board();
  MapChange change;
  if (Restarts(game, after)) {
    change.snake = frame.snakes[0].body;
    after.RestartSnake(change.snake);
  }
  RETURN_IF_ERROR(CheckHazards("the list of hazards", frame.hazards, board));
  std::array<int, kMaxArea> hazards = {};
  for (const Point at : frame.hazards) ++hazards[board.CellAt(at)];
  std::array<bool, kMaxArea> has_food = {};
  for (const Point at : frame.food) {
    if (!board.Contains(at) || after.SeatAt(board.CellAt(at)) != kNobody) {
      return absl::InvalidArgumentError(
          absl::StrCat("the food on ", LoggedCell(board, at),
                       " is under a snake, or off the board"));
    }
    has_food[board.CellAt(at)] = true;
  }
  for (Cell cell = 0; cell < board.area(); ++cell) {
    if (has_food[cell] != after.HasFood(cell) ||
        hazards[cell] != after.HazardsAt(cell)) {
      change.cells.push_back({cell, has_food[cell], hazards[cell]});
    }
  }
  return change;
}

}  // namespace

Importer::Importer(const Rules& rules, const std::vector<std::string>& names)
    : game_(rules, /*seed=*/0) {
  for (size_t seat = 0; seat < rules.seats; ++seat) {
    seats_.push_back({absl::StrCat(
        "seat ", seat,
        seat < names.size() ? ", " + Quote(names[seat]) + "," : "")});
  }
}

absl::StatusOr<MapChange> Importer::Add(const Frame& frame) {
  const uint32_t due = game_.position().turn() + 1;
  absl::StatusOr<MapChange> change = CheckAndAdd(frame);
  if (change.ok()) return change;
  return absl::InvalidArgumentError(
      absl::StrCat("turn ", due, " differs: ", change.status().message()));
}

absl::StatusOr<MapChange> Importer::CheckAndAdd(const Frame& frame) {
  Position after = game_.position();
  if (frame.turn != after.turn() + 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("turn ", frame.turn, " stands in its place"));
  }
  if (game_.is_over())
    return absl::InvalidArgumentError("by the rules, the battle has ended");
  RETURN_IF_ERROR(CheckRange("the number of snakes", frame.snakes.size(),
                             after.seats(), after.seats()));
  const Moves moves = MoveFinder(game_, frame).Find();
  after.Play(moves);
  for (int seat = 0; seat < after.seats(); ++seat) {
    const std::string fault =
        Difference(game_, after, seat, frame.snakes[seat]);
    if (!fault.empty())
      return absl::InvalidArgumentError(seats_[seat].name + " " + fault);
  }
  ASSIGN_OR_RETURN(MapChange change, FindChange(game_, after, frame));
  for (int seat = 0; seat < after.seats(); ++seat) {
    if (!game_.position().snake(seat).is_alive()) continue;
    const Snake& snake = after.snake(seat);
    const std::vector<Point>& logged = frame.snakes[seat].body;
    seats_[seat].moves.push_back(Letter(moves[seat]));
    seats_[seat].is_last_move_inferred =
        !snake.is_alive() && (logged.empty() || logged[0] != snake.head());
  }
  game_.Play(moves, change);
  return change;
}

}  // namespace snakepit::battle
