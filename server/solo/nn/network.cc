#include "server/solo/nn/network.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>
#include <utility>

namespace snakepit {
namespace {

// With these, and the build's -ffp-contract=off, the language fixes every bit.
static_assert(std::numeric_limits<float>::is_iec559 && FLT_EVAL_METHOD == 0);

// Skipping all other inputs is the ReLU of the layer before.
std::span<const Activation> ListPositive(std::span<const float> inputs,
                                         std::vector<Activation>& buffer) {
  return ListActive(
      inputs.data(), static_cast<int>(inputs.size()), 1,
      [](float input) { return input > 0; }, buffer);
}

}  // namespace

size_t ParameterCount(std::span<const int> sizes) {
  size_t count = 0;
  for (size_t layer = 1; layer < sizes.size(); ++layer)
    count += (sizes[layer - 1] + size_t{1}) * sizes[layer];
  return count;
}

Network RandomNetwork(std::vector<int> sizes, Random& random) {
  Network network = {.sizes = std::move(sizes), .parameters = {}};
  for (size_t layer = 1; layer < network.sizes.size(); ++layer) {
    const int inputs = network.sizes[layer - 1];
    const int units = network.sizes[layer];
    const double bound = std::sqrt(6.0 / inputs);
    for (int i = 0; i < inputs * units; ++i) {
      const double draw = random.Below(1 << 24) * 0x1p-23 - 1;
      network.parameters.push_back(static_cast<float>(bound * draw));
    }
    network.parameters.resize(network.parameters.size() + units);
  }
  return network;
}

std::span<const float> Inference::Run(const Network& network,
                                      std::span<const float> inputs) {
  return Run(network, ListPositive(inputs, active_));
}

std::span<const float> Inference::Run(const Network& network,
                                      std::span<const Activation> inputs) {
  units_.resize(network.sizes.size() - 1);
  const float* weights = network.parameters.data();
  for (size_t layer = 0; layer < units_.size(); ++layer) {
    if (layer > 0) inputs = ListPositive(units_[layer - 1], active_);
    const size_t count = network.sizes[layer + 1];
    const float* const biases = weights + network.sizes[layer] * count;
    units_[layer].resize(count);
    std::copy_n(biases, count, units_[layer].data());
    AddRows(inputs, weights, units_[layer]);
    weights = biases + count;
  }
  return units_.back();
}

}  // namespace snakepit
