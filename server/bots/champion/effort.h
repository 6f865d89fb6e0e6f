// The search budgets behind `effort=`. They count nodes, never time.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_EFFORT_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_EFFORT_H_

#include "server/bots/champion/route_search.h"

namespace snakepit::champion {

struct Effort {
  // For the search along the one-way streets.
  Breadth streets;
  // For the search in all four directions.
  Breadth open;
  // Whether a short snake ignores the streets.
  bool open_start = false;
  // How many of the best routes the Lookahead compares; at most 32.
  int finalists = 1;
};

inline constexpr Effort kLowEffort = {.streets = {4, 2, 1, 1},
                                      .open = {8, 2, 2, 2}};
inline constexpr Effort kNormalEffort = {
    .streets = {12, 2, 3, 5}, .open = {8, 2, 2, 3}, .open_start = true};
// `normal` on large boards, where long routes need a wider beam.
inline constexpr int kLargeBoardCells = 24 * 24;
inline constexpr Effort kLargeBoardEffort = {
    .streets = {32, 4, 5, 6}, .open = kNormalEffort.open, .open_start = true};
inline constexpr Effort kHighEffort = {.streets = {64, 6, 6, 16},
                                       .open = {32, 2, 3, 8},
                                       .open_start = true,
                                       .finalists = 5};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_EFFORT_H_
