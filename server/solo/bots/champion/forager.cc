#include "server/solo/bots/champion/forager.h"

#include <algorithm>
#include <climits>
#include <optional>
#include <tuple>

namespace snakepit::champion {
namespace {

// After this many steps per cell without an apple, the snake takes an unsafe
// one. By default it starves after 10.
constexpr int kStepsPerCellBeforeRisk = 8;

constexpr char kRoomComesFirst[] =
    "It keeps room to move, and sees no apple that it can safely reach before "
    "the rival.";

}  // namespace

Forager::Forager(const Seat& seat)
    : snake_(seat.snake),
      random_(seat.random),
      pathfinder_(seat.position.grid(), seat.snake) {}

Plan Forager::Think(const Position& position) {
  const int length = position.snakes()[snake_].length();
  moves_since_apple_ = length == length_ ? moves_since_apple_ + 1 : 0;
  length_ = length;
  pathfinder_.Look(position);
  return position.has_rival() ? PlayAgainstRival(position)
                              : PlayAlone(position);
}

Plan Forager::PlayAlone(const Position& position) {
  const std::span<const Direction> path = pathfinder_.PathToApple();
  // An apple in a dead end is still one more than starving gives.
  const bool is_last =
      moves_since_apple_ > kStepsPerCellBeforeRisk * position.grid().area() ||
      length_ + 1 == position.open_count();
  if (!path.empty() &&
      (is_last || pathfinder_.TailDistanceAfter(path).has_value())) {
    Plan plan = Plan::Single(path.front(), Reason::kRoute);
    plan.route = path;
    return plan;
  }
  // Chance keeps the snake from going round the same circle until it starves.
  const bool at_random = random_.Below(2) == 0;
  std::optional<Direction> best;
  int most = 0;
  for (const Direction move : pathfinder_.careful_moves()) {
    const std::optional<int> distance =
        pathfinder_.TailDistanceAfter({&move, 1});
    if (!distance.has_value()) continue;
    const int merit = at_random ? 1 + random_.Below(1024) : *distance;
    if (merit > most) {
      most = merit;
      best = move;
    }
  }
  return pathfinder_.PlanAside(best.has_value() ? *best
                                                : pathfinder_.RoomiestMove());
}

// Outliving the other snake is worth more than any apple, so room comes first.
Plan Forager::PlayAgainstRival(const Position& position) {
  opens_.assign(position.grid().size(), 0);
  for (Cell cell = 0; cell < position.grid().size(); ++cell) {
    if (position.tile(cell) == Tile::kWall) opens_[cell] = INT_MAX;
  }
  for (const Snake& snake : position.snakes()) {
    for (int i = 0; i < snake.length(); ++i) opens_[snake.FromTail(i)] = i + 1;
  }
  const int enough = position.open_count() / 3;
  Plan plan =
      Plan::Stall(position.snakes()[snake_].heading(), "It has no safe move.");
  std::tuple best(false, -1, 0, 0);
  for (const Direction move : pathfinder_.careful_moves()) {
    const Territory territory = TerritoryAfter(position, move);
    const std::tuple merit(
        territory.has_way_out, std::min(territory.cells, enough),
        territory.to_apple > 0 ? -territory.to_apple : INT_MIN,
        territory.cells);
    if (merit > best) {
      best = merit;
      plan = territory.to_apple > 0 ? Plan::Single(move, Reason::kRoute)
                                    : Plan::Stall(move, kRoomComesFirst);
    }
  }
  if (plan.stall_cause == nullptr || pathfinder_.careful_moves().size() != 1)
    return plan;
  pathfinder_.PathToApple();
  return pathfinder_.PlanAside(plan.moves.front());
}

// Both snakes spread at once, and the other one wins ties.
Forager::Territory Forager::TerritoryAfter(const Position& position,
                                           Direction move) {
  const Grid& grid = position.grid();
  steps_.assign(grid.size(), 0);
  is_ours_.assign(grid.size(), false);
  queue_.clear();
  Territory territory;
  const auto reach = [&](Cell cell, int step, bool ours) {
    if (steps_[cell] != 0 || opens_[cell] > step) return;
    steps_[cell] = step;
    is_ours_[cell] = ours;
    queue_.push_back(cell);
    if (!ours) return;
    ++territory.cells;
    territory.has_way_out |= position.tile(cell) == TileOf(snake_);
    if (territory.to_apple == 0 && position.tile(cell) == Tile::kApple)
      territory.to_apple = step;
  };
  for (const Direction direction : kDirections) {
    reach(grid.Neighbor(position.snakes()[1 - snake_].head(), direction), 1,
          false);
  }
  reach(grid.Neighbor(position.snakes()[snake_].head(), move), 1, true);
  for (size_t done = 0; done < queue_.size();) {
    const Cell cell = queue_[done++];
    for (const Direction direction : kDirections)
      reach(grid.Neighbor(cell, direction), steps_[cell] + 1, is_ours_[cell]);
  }
  territory.has_way_out |= territory.cells > 2 * length_;
  return territory;
}

}  // namespace snakepit::champion
