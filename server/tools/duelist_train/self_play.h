// Has the duelist play itself, for positions and their values to learn from.

#ifndef SNAKEPIT_SERVER_TOOLS_DUELIST_TRAIN_SELF_PLAY_H_
#define SNAKEPIT_SERVER_TOOLS_DUELIST_TRAIN_SELF_PLAY_H_

#include <cstdint>
#include <vector>

#include "server/battle/bots/duelist/value_net.h"

namespace snakepit::battle::duelist {

struct Lesson {
  Features features;
  float value;
};

// Plays one game, whose mode and board follow from `seed`: a duel, or a crowd
// until it has become one.
std::vector<Lesson> PlayForLessons(const ValueNets& nets, bool is_crowd,
                                   int nodes, uint64_t seed);

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_TOOLS_DUELIST_TRAIN_SELF_PLAY_H_
