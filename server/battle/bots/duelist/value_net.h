// The duelist's networks. They add integers, so every machine agrees. The
// tables in learned/ come from server/tools/duelist_train.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_VALUE_NET_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_VALUE_NET_H_

#include <array>
#include <cmath>
#include <cstdint>

#include "server/battle/bots/duelist/features.h"

namespace snakepit::battle::duelist {

// A value runs from -1 for a loss to 1 for a win. No estimate goes beyond this.
inline constexpr float kSurestEstimate = 0.96F;

// Turns the network's output into a value.
inline float Squash(float output) {
  return kSurestEstimate * output / std::sqrt(1 + output * output);
}

// Two hidden layers with ReLU. Its bytes are those in the file.
struct alignas(64) ValueNet {
  static constexpr int kFirstUnits = 32;
  static constexpr int kSecondUnits = 16;
  // What stands for 1, in weights and units.
  static constexpr int kOne = 1 << 9;
  // With weights and units no greater, no sum overflows.
  static constexpr int kMostWeight = 8 * kOne;
  static constexpr int kMostUnit = 16 * kOne;

  float Output(const Features& features) const;

  using Row = std::array<int16_t, kFirstUnits>;
  // By kind and input. The biases are part of those of the first measure.
  std::array<std::array<Row, kInputCount>, kKindCount> first;
  std::array<Row, kSecondUnits> second;
  std::array<int16_t, kSecondUnits> second_biases;
  std::array<int16_t, kSecondUnits> last;
  int16_t last_bias;
  std::array<int16_t, 31> padding;
};

// The network for duels, and that for crowds.
using ValueNets = std::array<ValueNet, 2>;

// Returns those that are compiled into the program.
const ValueNets& LearnedNets();

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_VALUE_NET_H_
