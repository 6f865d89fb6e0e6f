// Plans the moves to an apple for the bots that jump along a loop.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_SHORTCUT_SIMD_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_SHORTCUT_SIMD_H_

#include <cstdint>

#include "server/solo/bots/loop/shortcut_rules.h"

namespace snakepit {

// Each buffer needs room for the leg's steps, and kStretch more.
struct Leg {
  // These two are places. The apple's may count on into a second lap.
  int head;
  int apple;
  // How many places short of the tail a jump must end.
  int margin;
  int length;
  // The body's places from the tail on, counted on through all laps in 16 bits.
  // Those of the leg are written after them.
  uint16_t* trail;
  Direction* moves;
  Reason* reasons;
};

// Returns the number of moves. They follow `route`, or take the longest jumps
// if that is null.
int PlanLeg(const JumpTable& jumps, ShortestRoute* route, const Leg& leg);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_SHORTCUT_SIMD_H_
