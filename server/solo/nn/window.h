// The vision `window`: the bare board around the head, turned so that the head
// points up. A lesson learned in one place then holds in every other.
// docs/ppo.md lists the inputs, on which stored models depend.

#ifndef SNAKEPIT_SERVER_SOLO_NN_WINDOW_H_
#define SNAKEPIT_SERVER_SOLO_NN_WINDOW_H_

#include <vector>

#include "server/solo/nn/layer_simd.h"
#include "server/solo/rules/position.h"

namespace snakepit {

inline constexpr int kWindowInputs = 8 * 19 * 19 + 10 * 10;
inline constexpr int kMostWindowInput = 4;

// Lists the inputs that are not 0, in no order, but with the head's place
// first.
void SeeWindow(const Position& position, int snake,
               std::vector<Activation>& inputs);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_WINDOW_H_
