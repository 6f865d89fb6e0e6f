// Loops that walk around a random spanning tree of the board's 2x2 blocks,
// with a hand on the wall. The method is John Tapsell's.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_MAZE_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_MAZE_H_

#include <cstdint>
#include <optional>

#include "server/common/random.h"
#include "server/solo/bots/loop/loop.h"

namespace snakepit {

// How the spanning tree takes in its next block.
enum class Growth : uint8_t {
  kPrim,          // By a random edge out of the tree.
  kBreadthFirst,  // By the oldest block on the frontier, with a random link.
};

// Returns a random maze loop for which Loop::HoldsInOrder(snake) is true, or
// nothing if it finds none. The width and height must be even.
std::optional<Loop> FitMaze(const Grid& grid, const Snake& snake, Growth growth,
                            Random random);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_MAZE_H_
