#include "server/solo/nn/adam.h"

#include <cmath>

#include "server/base/cpu_dispatch.h"

namespace snakepit {
namespace {

constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.999F;
constexpr float kAdamEpsilon = 1e-8F;
// Added to each gradient. The moments of an idle weight would otherwise decay
// into subnormal numbers, which many CPUs compute a hundred times slower.
constexpr float kGradientFloor = 1e-16F;

// A plain loop, since Eigen's square root is an estimate that differs between
// makes of CPU.
SNAKEPIT_VECTORIZED void AdamStep(std::span<const float> gradient, float rate,
                                  float* __restrict mean,
                                  float* __restrict square,
                                  float* __restrict parameters) {
  for (size_t i = 0; i < gradient.size(); ++i) {
    const float slope = gradient[i] + kGradientFloor;
    mean[i] = kMeanDecay * mean[i] + (1 - kMeanDecay) * slope;
    square[i] = kSquareDecay * square[i] + (1 - kSquareDecay) * slope * slope;
    parameters[i] -= rate * mean[i] / (std::sqrt(square[i]) + kAdamEpsilon);
  }
}

}  // namespace

void Adam::BeginStep(double rate) {
  mean_bias_ *= kMeanDecay;
  square_bias_ *= kSquareDecay;
  rate_ =
      static_cast<float>(rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_));
}

void Adam::Descend(std::span<const float> gradient, size_t first,
                   Network& network) {
  AdamStep(gradient, rate_, &mean_[first], &square_[first],
           &network.parameters[first]);
}

}  // namespace snakepit
