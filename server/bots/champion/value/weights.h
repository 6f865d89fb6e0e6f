// The champion's learned weights, which server/tools/champion_train
// produces.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_VALUE_WEIGHTS_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_VALUE_WEIGHTS_H_

#include <array>
#include <cstdint>

#include "server/bots/champion/route_search.h"
#include "server/bots/champion/value/survey.h"
#include "server/bots/champion/value/value_net.h"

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

// By the streets, and the side of the board on which they were learned.
extern const Weights kOneWaySide10;
extern const Weights kOneWaySide18;
extern const Weights kTwoWaySide6;
extern const Weights kTwoWaySide11;
// The networks that correct those four.
extern const ValueNet kOneWaySide10Net;
extern const ValueNet kOneWaySide18Net;
extern const ValueNet kTwoWaySide6Net;
extern const ValueNet kTwoWaySide11Net;
// Revision 1's, for one-way streets and a witness with no gaps.
extern const Weights kGaplessSide10;
extern const Weights kGaplessSide18;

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

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_VALUE_WEIGHTS_H_
