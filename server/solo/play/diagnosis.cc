#include "server/solo/play/diagnosis.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/base/numbers.h"
#include "server/common/mistake.h"

namespace snakepit {
namespace {

// Bounds the memory that a huge starve_steps could take.
constexpr uint64_t kMaxRouteSearch = uint64_t{1} << 20;

std::string DescribeDeath(const Game& end, Direction move) {
  const Position& position = end.position();
  const Cell from = position.player().head();
  const Cell target = position.grid().Neighbor(from, move);
  const char* obstacle = "into the cell that the rival also moved to";
  if (end.score().outcome == Outcome::kHitWall) {
    const bool on_board =
        position.grid().Contains(position.grid().PointOf(target));
    obstacle = on_board ? "into a wall" : "off the board";
  } else if (end.score().outcome == Outcome::kHitSelf) {
    obstacle = target == position.player().neck() ? "back into its own neck"
                                                  : "into its own body";
  } else if (position.tile(target) == Tile::kRival) {
    obstacle = "into the rival";
  }
  std::vector<Direction> others;
  for (const Direction other : kDirections) {
    if (other != move && position.IsSafe(kPlayer, other))
      others.push_back(other);
  }
  const Point head = position.grid().PointOf(from);
  return absl::StrCat(
      "At step ", end.score().steps, " the snake moved ", WordFor(move),
      " from (", head.x, ", ", head.y, ") ", obstacle, ". ",
      others.empty() ? "It had no other safe move."
                     : "It could have moved " + WordsFor(others) + ".");
}

}  // namespace

std::string DescribeEnd(const Game& end, const MoveLog& moves) {
  const uint64_t steps = end.score().steps;
  switch (end.score().outcome) {
    case Outcome::kInProgress:
      return absl::StrCat("The game is still open after ", Grouped(steps),
                          " steps.");
    case Outcome::kFilled:
      return absl::StrCat("The snake filled the board in ", Grouped(steps),
                          " steps.");
    case Outcome::kStarved:
      return absl::StrCat("The snake starved at step ", steps,
                          ", having eaten nothing since step ",
                          steps - end.steps_since_apple(), ".");
    case Outcome::kStepLimit:
      return absl::StrCat("The game reached its limit of ", Grouped(steps),
                          " steps.");
    case Outcome::kTimeout:
      return absl::StrCat("The bot took too long over step ", steps + 1, ".");
    case Outcome::kBotError:
      return absl::StrCat("The bot failed to give a move for step ", steps + 1,
                          ".");
    default:
      return DescribeDeath(end, moves[steps - 1]);
  }
}

std::optional<RepeatingRoute> FindRepeatingRoute(const Game& end,
                                                 const MoveLog& moves) {
  const Grid& grid = end.position().grid();
  const uint64_t last = end.steps_moved();
  // Where the head was, going back in time.
  std::vector<Cell> heads = {end.position().player().head()};
  while (heads.size() <=
         std::min({end.steps_since_apple(), last, kMaxRouteSearch})) {
    heads.push_back(
        grid.Neighbor(heads.back(), Opposite(moves[last - heads.size()])));
  }
  // Knuth, Morris and Pratt's table gives the shortest period of each prefix.
  std::vector<size_t> border(heads.size());
  size_t steps = 0;
  size_t lap = 0;
  for (size_t i = 1; i < heads.size(); ++i) {
    size_t length = border[i - 1];
    while (length > 0 && heads[i] != heads[length]) length = border[length - 1];
    border[i] = length + (heads[i] == heads[length] ? 1 : 0);
    if (const size_t period = i + 1 - border[i]; i >= 2 * period) {
      steps = i;
      lap = period;
    }
  }
  if (lap == 0) return std::nullopt;
  return RepeatingRoute{last - steps, grid.PointOf(heads[steps]),
                        moves.Letters(last - steps, lap)};
}

TrapFinder::TrapFinder(const Game& start, const Game& end,
                       const GameMoves& moves)
    : start_(start),
      moves_(moves),
      last_step_(end.steps_moved()),
      game_(start),
      flood_(start.position().grid()),
      open_(start.position().grid()) {}

bool TrapFinder::Search(ShouldPause should_pause) {
  while (true) {
    const uint64_t step = game_.score().steps;
    const bool is_tested = step + stretch_ > last_step_;
    if (is_tested && ReachesTail()) last_reachable_ = game_;
    if (step < last_step_) {
      game_.Step(moves_[kPlayer][step], step < moves_[kRival].size()
                                            ? moves_[kRival][step]
                                            : Direction::kUp);
    } else if (last_reachable_.has_value() || stretch_ > last_step_) {
      return true;
    } else {
      last_step_ -= stretch_;
      stretch_ *= 8;
      game_ = start_;
    }
    if ((is_tested || step % 1024 == 0) && should_pause()) return false;
  }
}

bool TrapFinder::ReachesTail() {
  const Position& position = game_.position();
  const Snake& snake = position.player();
  open_.SetToPassable(position);
  // From the safe moves, since at length 2 the tail is next to the head and yet
  // cannot be entered.
  std::vector<Cell> exits;
  for (const Direction direction : kDirections) {
    if (position.IsSafe(kPlayer, direction))
      exits.push_back(position.grid().Neighbor(snake.head(), direction));
  }
  return flood_.Distance(exits, open_, snake.tail()).has_value();
}

}  // namespace snakepit
