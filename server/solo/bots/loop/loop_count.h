// Exact counts of Hamiltonian cycles.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_COUNT_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_COUNT_H_

#include <cstdint>

namespace snakepit {

inline constexpr int kMaxCountedSide = 10;

// Counts each loop once, whichever way it is walked.
// Requires sides of 1 to kMaxCountedSide.
uint64_t CountLoops(int width, int height);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_COUNT_H_
