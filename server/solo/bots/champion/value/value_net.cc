#include "server/solo/bots/champion/value/value_net.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "server/base/cpu_dispatch.h"

namespace snakepit::champion {
namespace {

// Unsigned, so that a sum may wrap around on its way.
using NeuronSums = std::array<uint32_t, kNeuronCount>;

SNAKEPIT_VECTORIZED NeuronSums SumInputs(const ValueNet& net,
                                         const Neurons& biases,
                                         const Features& features,
                                         std::span<const AlignedLanes> patterns,
                                         size_t lane) {
  // As vectors, so that the sums stay in registers.
  using Half [[gnu::vector_size(kNeuronCount)]] = uint16_t;
  Half halves[2] = {};
  for (const AlignedLanes& pattern : patterns) {
    for (const int half : {0, 1}) {
      Half weights;
      std::memcpy(&weights,
                  &net.patterns[pattern.lanes[lane]][half * kNeuronCount / 2],
                  sizeof(Half));
      halves[half] += weights;
    }
  }
  std::array<int16_t, kNeuronCount> seen;
  std::memcpy(seen.data(), halves, sizeof(halves));
  NeuronSums sums;
  for (int neuron = 0; neuron < kNeuronCount; ++neuron)
    sums[neuron] = biases[neuron] + seen[neuron] * kFeatureUnit;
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

int64_t Correction::Of(const Features& features,
                       std::span<const AlignedLanes> patterns,
                       size_t lane) const {
  const NeuronSums sums = SumInputs(net_, biases_, features, patterns, lane);
  int64_t total = 0;
  for (int neuron = 0; neuron < kNeuronCount; ++neuron)
    total +=
        int64_t{std::max(0, static_cast<int>(sums[neuron]))} * outputs_[neuron];
  return total / (kNetUnit * kNetUnit);
}

}  // namespace snakepit::champion
