// The loop that runs down one side and sweeps the rest row by row.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LAWNMOWER_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LAWNMOWER_H_

#include <optional>

#include "server/solo/bots/loop/loop.h"

namespace snakepit {

// Tries the 16 variants of the pattern, and returns the first for which
// Loop::HoldsInOrder(snake) is true, or nothing.
std::optional<Loop> FitLawnmower(const Grid& grid, const Snake& snake);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LAWNMOWER_H_
