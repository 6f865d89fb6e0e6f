#include "server/solo/nn/network.h"

#include <cfloat>
#include <limits>

#include "server/solo/nn/layer_simd.h"

namespace snakepit {
namespace {

// With these, and the build's -ffp-contract=off, the language fixes every bit.
static_assert(std::numeric_limits<float>::is_iec559 && FLT_EVAL_METHOD == 0);

// Lists the positive inputs in `buffer`. Skipping all others is the ReLU of the
// layer before. It has no branch, since their signs are as good as random.
std::span<const int> ListActive(std::span<const float> inputs,
                                std::vector<int>& buffer) {
  if (buffer.size() < inputs.size()) buffer.resize(inputs.size());
  size_t count = 0;
  for (int index = 0; index < std::ssize(inputs); ++index) {
    buffer[count] = index;
    count += inputs[index] > 0 ? 1 : 0;
  }
  return std::span(buffer).first(count);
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
  const float* parameters = network.parameters.data();
  for (const size_t unit_count : std::span(network.sizes).subspan(1)) {
    if (next_units_.size() < unit_count) next_units_.resize(unit_count);
    const std::span<float> units = std::span(next_units_).first(unit_count);
    SumLayer({inputs, ListActive(inputs, active_), parameters}, units);
    parameters += (inputs.size() + 1) * unit_count;
    units_.swap(next_units_);
    inputs = units;
  }
  return inputs;
}

}  // namespace snakepit
