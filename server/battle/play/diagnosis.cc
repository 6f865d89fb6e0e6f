#include "server/battle/play/diagnosis.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace snakepit::battle {
namespace {

// For each cell, the first turn from now on which a head may enter it, if no
// snake eats or dies.
using FreeTimes = std::array<int, kMaxArea>;

FreeTimes WhenCellsAreFree(const Position& position) {
  FreeTimes free = {};
  const Board& board = position.board();
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snake(seat);
    if (!snake.is_alive()) continue;
    Point point = snake.tail();
    for (int link = 0; link <= snake.links(); ++link) {
      const int turn = snake.stacked() + link + 1;
      free[board.CellAt(point)] = IsConstrictor(position.mode()) && turn > 1
                                      ? std::numeric_limits<int>::max()
                                      : turn;
      if (link < snake.links()) point = board.Neighbor(point, snake.Link(link));
    }
  }
  return free;
}

// Returns whether a move reaches as many cells as the snake is long.
bool LeavesRoom(const Position& position, const FreeTimes& free, int seat,
                Direction move) {
  const Board& board = position.board();
  const size_t wanted = std::min(position.snake(seat).length(), board.area());
  std::array<bool, kMaxArea> is_reached = {};
  std::vector<std::pair<Point, int>> reached;
  const auto reach = [&](Point point, int turn) {
    if (board.Contains(point) && free[board.CellAt(point)] <= turn &&
        !std::exchange(is_reached[board.CellAt(point)], true)) {
      reached.emplace_back(point, turn);
    }
  };
  reach(board.Neighbor(position.snake(seat).head(), move), 1);
  for (size_t i = 0; i < reached.size() && reached.size() < wanted; ++i) {
    const auto [from, turn] = reached[i];
    for (const Direction direction : kDirections)
      reach(board.Neighbor(from, direction), turn + 1);
  }
  return reached.size() >= wanted;
}

const char* WordFor(Direction move) {
  constexpr std::array kWords = {"up", "right", "down", "left"};
  return kWords[Index(move)];
}

// Returns the longest other snake of the turn whose head, or else whose body,
// is where this one's head is.
int SnakeMet(const Position& after, int seat, bool at_head) {
  int met = kNobody;
  for (int other = 0; other < after.seats(); ++other) {
    const Snake& snake = after.snake(other);
    const bool was_judged =
        snake.is_alive() || (snake.last_turn() == after.turn() &&
                             snake.cause() >= Cause::kSelfCollision);
    if (other == seat || !was_judged) continue;
    const std::vector<Point> body = after.Body(other);
    const auto first = at_head ? body.begin() : body.begin() + 1;
    const auto end = at_head ? body.begin() + 1 : body.end();
    if (std::find(first, end, after.snake(seat).head()) != end &&
        (met == kNobody || snake.length() > after.snake(met).length())) {
      met = other;
    }
  }
  return met;
}

std::string DescribeDeath(const Position& after, int seat) {
  const Snake& snake = after.snake(seat);
  // As in a Battlesnake's requests, whose y grows upward.
  const std::string at =
      absl::StrCat(" at (", snake.head().x, ", ",
                   after.board().height() - 1 - snake.head().y, ")");
  switch (snake.cause()) {
    case Cause::kHazard:
      return "lost the last of its health to a hazard" + at;
    case Cause::kOutOfHealth:
      return "ran out of health";
    case Cause::kWallCollision:
      return "left the board";
    case Cause::kSelfCollision:
      return "ran into its own body" + at;
    case Cause::kSnakeCollision:
      return absl::StrCat("ran into the body of seat ",
                          SnakeMet(after, seat, false), at);
    case Cause::kHeadCollision: {
      const int other = SnakeMet(after, seat, true);
      return absl::StrCat("met the head of seat ", other, at,
                          ", with a length of ", snake.length(), " against ",
                          after.snake(other).length());
    }
    case Cause::kNone:
      break;
  }
  return "";
}

// Tries the seat's other moves, against the moves that the others really made.
std::string DescribeChoices(const Position& before, Moves moves, int seat) {
  const FreeTimes free = WhenCellsAreFree(before);
  std::vector<const char*> roomy;
  std::vector<const char*> cramped;
  for (const Direction move : kDirections) {
    moves[seat] = move;
    Position after = before;
    after.Play(moves);
    if (!after.snake(seat).is_alive()) continue;
    (LeavesRoom(before, free, seat, move) ? roomy : cramped)
        .push_back(WordFor(move));
  }
  if (!roomy.empty()) {
    return absl::StrCat("It would have lived by going ",
                        absl::StrJoin(roomy, " or "), ".");
  }
  if (cramped.empty()) return "No other move would have saved it.";
  return absl::StrCat("Going ", absl::StrJoin(cramped, " or "),
                      " would have saved it for now, but in a space too small "
                      "for its body.");
}

std::string DescribeSurvival(const Game& game) {
  if (!game.is_over()) return "It is alive, and the battle goes on.";
  return game.position().IsDecided() ? "It outlived all others."
                                     : "It was alive at the turn limit.";
}

}  // namespace

Diagnosis::Diagnosis(Replayer replayer)
    : replayer_(std::move(replayer)),
      endings_(replayer_.game().position().seats()) {}

bool Diagnosis::Advance(ShouldPause should_pause) {
  while (replayer_.has_turn()) {
    PlayTurn();
    if (should_pause()) return false;
  }
  const Position& position = replayer_.game().position();
  for (int seat = 0; seat < position.seats(); ++seat) {
    Ending& ending = endings_[seat];
    ending.place = replayer_.Place(seat);
    if (!position.snake(seat).is_alive()) continue;
    ending.turn = position.turn();
    ending.explanation = DescribeSurvival(replayer_.game());
    ending.last_free_turn.reset();
  }
  return true;
}

void Diagnosis::PlayTurn() {
  const Position before = replayer_.game().position();
  const FreeTimes free = WhenCellsAreFree(before);
  const Moves moves = replayer_.NextMoves();
  replayer_.PlayTurn();
  const Position& after = replayer_.game().position();
  for (int seat = 0; seat < before.seats(); ++seat) {
    if (!before.snake(seat).is_alive()) continue;
    Ending& ending = endings_[seat];
    if (std::ranges::any_of(kDirections, [&](Direction move) {
          return LeavesRoom(before, free, seat, move);
        })) {
      ending.last_free_turn = before.turn();
    }
    if (after.snake(seat).is_alive()) continue;
    ending.cause = after.snake(seat).cause();
    ending.turn = before.turn();
    ending.explanation = absl::StrCat(
        "On turn ", before.turn(), " it went ", WordFor(moves[seat]), " and ",
        DescribeDeath(after, seat), ". ", DescribeChoices(before, moves, seat));
  }
}

}  // namespace snakepit::battle
