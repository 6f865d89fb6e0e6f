#include "server/nn/network.h"

#include <cfloat>
#include <limits>

#include "server/base/cpu_dispatch.h"

namespace snakepit {
namespace {

// With these, and the build's -ffp-contract=off, the language fixes every bit.
static_assert(std::numeric_limits<float>::is_iec559 && FLT_EVAL_METHOD == 0);

// Vectors run across the units, so their width changes no unit's sum.
SNAKEPIT_VECTORIZED void AddInputs(std::span<const float> inputs,
                                   const float* __restrict weights,
                                   float* __restrict units, int unit_count) {
  for (const float input : inputs) {
    // Skipping all but positive inputs is the ReLU of the layer before.
    if (input > 0) {
      for (int unit = 0; unit < unit_count; ++unit)
        units[unit] += input * weights[unit];
    }
    weights += unit_count;
  }
}

}  // namespace

size_t ParameterCount(std::span<const int> sizes) {
  size_t count = 0;
  for (size_t layer = 1; layer < sizes.size(); ++layer)
    count += (sizes[layer - 1] + size_t{1}) * sizes[layer];
  return count;
}

std::span<const float> Inference::Run(const Network& network,
                                      std::span<const float> inputs) {
  const float* weights = network.parameters.data();
  for (const int unit_count : std::span(network.sizes).subspan(1)) {
    const float* const biases = weights + inputs.size() * unit_count;
    next_units_.assign(biases, biases + unit_count);
    AddInputs(inputs, weights, next_units_.data(), unit_count);
    units_.swap(next_units_);
    inputs = units_;
    weights = biases + unit_count;
  }
  return inputs;
}

}  // namespace snakepit
