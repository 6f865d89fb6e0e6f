#include "server/battle/bots/duelist/value_net.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "server/base/cpu_dispatch.h"

namespace snakepit::battle::duelist {
namespace {

SNAKEPIT_VECTORIZED int FixedOutput(const ValueNet& net,
                                    const Features& features) {
  using Units [[gnu::vector_size(sizeof(ValueNet::Row) / 2), gnu::may_alias]] =
      uint16_t;
  // As vectors, so that the sums stay in registers. Copying a row first would
  // stall on the halves that GCC stores.
  Units low = {};
  Units high = {};
  for (const uint16_t input :
       std::span(features.inputs).first(features.count())) {
    const auto* const row =
        reinterpret_cast<const Units*>(&net.first[features.kind][input]);
    low += row[0];
    high += row[1];
  }
  ValueNet::Row units;
  std::memcpy(units.data(), &low, sizeof(low));
  std::memcpy(&units[units.size() / 2], &high, sizeof(high));
  for (int16_t& unit : units)
    unit = std::clamp<int16_t>(unit, 0, ValueNet::kMostUnit);
  std::array<int, ValueNet::kSecondUnits> sums = {};
  for (int i = 0; i < ValueNet::kSecondUnits; ++i) {
    // Unrolled, it would not be seen as a dot product.
#pragma GCC unroll 1
    for (int j = 0; j < ValueNet::kFirstUnits; ++j)
      sums[i] += units[j] * net.second[i][j];
  }
  int output = net.last_bias * ValueNet::kOne;
  // Apart from the loop above, this needs no branches.
#pragma GCC unroll 1
  for (int i = 0; i < ValueNet::kSecondUnits; ++i) {
    const int sum = sums[i] + net.second_biases[i] * ValueNet::kOne;
    output +=
        std::clamp(sum / ValueNet::kOne, 0, ValueNet::kMostUnit) * net.last[i];
  }
  return output;
}

}  // namespace

const ValueNets& LearnedNets() {
  alignas(ValueNets) static constexpr char kFile[] =
#include "value.net.inc"
      ;
  static_assert(sizeof(kFile) == sizeof(ValueNets) + 1);
  return *reinterpret_cast<const ValueNets*>(kFile);
}

float ValueNet::Output(const Features& features) const {
  return static_cast<float>(FixedOutput(*this, features)) / (kOne * kOne);
}

}  // namespace snakepit::battle::duelist
