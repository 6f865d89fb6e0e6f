// Checks a witness from the rules alone. It knows nothing of streets.

#ifndef SNAKEPIT_TESTS_SERVER_SOLO_BOTS_CHAMPION_WITNESS_CHECKER_H_
#define SNAKEPIT_TESTS_SERVER_SOLO_BOTS_CHAMPION_WITNESS_CHECKER_H_

#include <cstdlib>
#include <span>
#include <vector>

#include "gtest/gtest.h"
#include "server/solo/bots/champion/witness.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// Whether `witness` is one loop through all open cells but its spare, which
// meets the cells of `body` in order from tail to head, and lets the head move.
inline testing::AssertionResult IsWitness(const Position& position,
                                          std::span<const Cell> body,
                                          const champion::Witness& witness) {
  const Grid& grid = position.grid();
  const auto& [next, spare, twin] = witness;
  if (std::ssize(next) != grid.size())
    return testing::AssertionFailure() << "there is no witness";
  const auto touch = [&](Cell a, Cell b) {
    const Point p = grid.PointOf(a);
    const Point q = grid.PointOf(b);
    return std::abs(p.x - q.x) + std::abs(p.y - q.y) == 1;
  };
  const bool has_spare = position.open_count() % 2 != 0;
  if (has_spare == (position.tile(spare) == Tile::kWall) ||
      has_spare == (position.tile(twin) == Tile::kWall) ||
      (has_spare && spare == twin)) {
    return testing::AssertionFailure() << "the spare is wrong";
  }

  std::vector<bool> seen(grid.size());
  size_t body_cells_met = 0;
  Cell cell = witness.OnLoop(body.front());
  for (int i = 0; i < position.open_count() - (has_spare ? 1 : 0); ++i) {
    if (position.tile(cell) == Tile::kWall || seen[cell] || cell == spare)
      return testing::AssertionFailure() << "a wall or a repeat at place " << i;
    if (!touch(cell, next[cell]))
      return testing::AssertionFailure() << "a jump at place " << i;
    if (next[cell] == twin && !(touch(cell, spare) && touch(spare, next[twin])))
      return testing::AssertionFailure() << "the spare cannot stand in";
    if (body_cells_met < body.size() &&
        cell == witness.OnLoop(body[body_cells_met]))
      ++body_cells_met;
    seen[cell] = true;
    cell = next[cell];
  }
  if (cell != witness.OnLoop(body.front()))
    return testing::AssertionFailure() << "the loop does not close";
  if (body_cells_met < body.size())
    return testing::AssertionFailure() << "the body is out of order";
  if (next[witness.OnLoop(body.back())] ==
      witness.OnLoop(body[body.size() - 2]))
    return testing::AssertionFailure() << "the head would turn onto the neck";
  return testing::AssertionSuccess();
}

inline std::vector<Cell> TailFirst(const Snake& snake) {
  std::vector<Cell> body(snake.length());
  for (int i = 0; i < snake.length(); ++i) body[i] = snake.FromTail(i);
  return body;
}

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SERVER_SOLO_BOTS_CHAMPION_WITNESS_CHECKER_H_
