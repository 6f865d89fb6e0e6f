#include "server/solo/bots/champion/value/value_net.h"

#include <algorithm>
#include <cmath>

#include "server/base/cpu_dispatch.h"

namespace snakepit::champion {
namespace {

// Unsigned, so that a sum may wrap around on its way.
using NeuronSums = std::array<uint32_t, kNeuronCount>;

SNAKEPIT_VECTORIZED NeuronSums SumInputs(const ValueNet& net,
                                         const Neurons& biases,
                                         const Features& features) {
  NeuronSums sums;
  std::ranges::copy(biases, sums.begin());
  for (int i = 0; i < kFeatureCount; ++i) {
    for (int neuron = 0; neuron < kNeuronCount; ++neuron)
      sums[neuron] +=
          static_cast<uint32_t>(features[i]) * net.inputs[i][neuron];
  }
  return sums;
}

}  // namespace

Progress ProgressAt(int length, int cell_count) {
  constexpr int64_t kEnd = (kStageCount - 1) * 256;
  // A square root is rounded exactly, and so alike on every machine.
  const int64_t square = kEnd * kEnd * (cell_count - length) / cell_count;
  const int along = std::min<int>(kEnd - std::sqrt(square), kEnd - 1);
  return {along / 256, along % 256};
}

Correction::Correction(const ValueNet& net, Progress progress, int side)
    : net_(net) {
  const auto blend = [&](const std::array<Neurons, kStageCount>& stages,
                         int neuron) {
    return stages[progress.stage][neuron] * (256 - progress.past) +
           stages[progress.stage + 1][neuron] * progress.past;
  };
  static_assert(kFeatureUnit == 256);
  for (int neuron = 0; neuron < kNeuronCount; ++neuron) {
    biases_[neuron] = blend(net.biases, neuron) * side;
    outputs_[neuron] = blend(net.outputs, neuron);
  }
}

int64_t Correction::Of(const Features& features) const {
  const NeuronSums sums = SumInputs(net_, biases_, features);
  int64_t total = 0;
  for (int neuron = 0; neuron < kNeuronCount; ++neuron)
    total +=
        int64_t{std::max(0, static_cast<int>(sums[neuron]))} * outputs_[neuron];
  return total / (kNetUnit * kNetUnit);
}

}  // namespace snakepit::champion
