// The form of the champion's learned weights. tables.h has their numbers.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_WEIGHTS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_WEIGHTS_H_

#include <array>
#include <cstdint>

#include "server/solo/bots/champion/route_search.h"
#include "server/solo/bots/champion/value/survey.h"

namespace snakepit::champion {

// The weights for a snake of one length.
struct WeightSet {
  // These score each step of a route during the search.
  StepWeights step;
  // These score the end of a route: the steps still needed for each unit of a
  // feature, times kWeightUnit.
  std::array<int, kFeatureCount> value;
};
inline constexpr int kWeightUnit = 256;

// The best weights change as the snake grows. So there is a set for each of a
// few evenly spaced lengths, the "knots", from an empty board to a full one.
inline constexpr int kKnotCount = 4;
using Weights = std::array<WeightSet, kKnotCount>;

// Returns the weights for a snake of `length`, interpolated linearly between
// the knots. Requires 0 <= length < cell_count.
inline WeightSet WeightsForLength(const Weights& weights, int length,
                                  int cell_count) {
  const int along = length * (kKnotCount - 1) * 256 / cell_count;
  const WeightSet& next = weights[along / 256 + 1];
  const auto blend = [past = along % 256](auto& from, const auto& to) {
    for (size_t i = 0; i < from.size(); ++i)
      from[i] += (to[i] - from[i]) * past / 256;
  };
  WeightSet weight_set = weights[along / 256];
  blend(weight_set.step, next.step);
  blend(weight_set.value, next.value);
  return weight_set;
}

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_WEIGHTS_H_
