// Checks a witness from the rules alone. It knows nothing of streets.

#ifndef SNAKEPIT_TESTS_SERVER_BOTS_CHAMPION_WITNESS_CHECKER_H_
#define SNAKEPIT_TESTS_SERVER_BOTS_CHAMPION_WITNESS_CHECKER_H_

#include <cstdlib>
#include <span>
#include <vector>

#include "gtest/gtest.h"
#include "server/game/position.h"

namespace snakepit {

// Whether `next` is one loop through all open cells that runs through `body`
// from tail to head. A board with two odd sides and an open bottom right corner
// leaves out the corner's diagonal neighbour, which may stand in for it.
inline testing::AssertionResult IsWitness(const Position& position,
                                          std::span<const Cell> body,
                                          std::span<const Cell> next) {
  const Grid& grid = position.grid();
  if (std::ssize(next) != grid.size())
    return testing::AssertionFailure() << "there is no witness";
  const auto touch = [&](Cell a, Cell b) {
    const Point p = grid.PointOf(a);
    const Point q = grid.PointOf(b);
    return std::abs(p.x - q.x) + std::abs(p.y - q.y) == 1;
  };
  const bool has_spare = position.open_count() % 2 != 0;
  const Cell corner = grid.CellAt({grid.width() - 1, grid.height() - 1});
  const Cell spare = grid.CellAt({grid.width() - 2, grid.height() - 2});
  const auto on_loop = [&](Cell cell) {
    return has_spare && cell == spare ? corner : cell;
  };
  if (has_spare && (position.tile(spare) == Tile::kWall ||
                    position.tile(corner) == Tile::kWall)) {
    return testing::AssertionFailure() << "an odd number of cells has no loop";
  }

  std::vector<bool> seen(grid.size());
  Cell cell = on_loop(body.front());
  for (int i = 0; i < position.open_count() - (has_spare ? 1 : 0); ++i) {
    if (position.tile(cell) == Tile::kWall || seen[cell] ||
        cell != on_loop(cell))
      return testing::AssertionFailure() << "a wall or a repeat at place " << i;
    if (i < std::ssize(body) && cell != on_loop(body[i]))
      return testing::AssertionFailure() << "off the body at place " << i;
    if (!touch(cell, next[cell]))
      return testing::AssertionFailure() << "a jump at place " << i;
    seen[cell] = true;
    cell = next[cell];
  }
  if (cell != on_loop(body.front()))
    return testing::AssertionFailure() << "the loop does not close";
  return testing::AssertionSuccess();
}

inline std::vector<Cell> TailFirst(const Snake& snake) {
  std::vector<Cell> body(snake.length());
  for (int i = 0; i < snake.length(); ++i) body[i] = snake.FromTail(i);
  return body;
}

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SERVER_BOTS_CHAMPION_WITNESS_CHECKER_H_
