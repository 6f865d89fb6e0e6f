#include "server/battle/bots/duelist/value_net.h"

#include <algorithm>
#include <cstring>

#include "server/base/cpu_dispatch.h"

namespace snakepit::battle::duelist {
namespace {

SNAKEPIT_VECTORIZED int Output(const ValueNet& net, const Features& features) {
  using Units [[gnu::vector_size(sizeof(ValueNet::Row) / 2)]] = uint16_t;
  // As vectors, so that the sums stay in registers.
  Units low = {};
  Units high = {};
  for (const uint16_t input : features.inputs) {
    Units row[2];
    std::memcpy(row, &net.first[features.kind][input], sizeof(row));
    low += row[0];
    high += row[1];
  }
  ValueNet::Row units;
  std::memcpy(units.data(), &low, sizeof(low));
  std::memcpy(&units[units.size() / 2], &high, sizeof(high));
  for (int16_t& unit : units)
    unit = std::clamp<int16_t>(unit, 0, ValueNet::kMostUnit);
  int output = net.last_bias * ValueNet::kOne;
  for (int i = 0; i < ValueNet::kSecondUnits; ++i) {
    int sum = net.second_biases[i] * ValueNet::kOne;
    // Unrolled, it would not be seen as a dot product.
#pragma GCC unroll 1
    for (int j = 0; j < ValueNet::kFirstUnits; ++j)
      sum += units[j] * net.second[i][j];
    output +=
        std::clamp(sum / ValueNet::kOne, 0, ValueNet::kMostUnit) * net.last[i];
  }
  return output;
}

}  // namespace

const ValueNet& ValueNet::Learned() {
  alignas(ValueNet) static constexpr char kFile[] =
#include "value.net.inc"
      ;
  static_assert(sizeof(kFile) == sizeof(ValueNet) + 1);
  return *reinterpret_cast<const ValueNet*>(kFile);
}

float ValueNet::Estimate(const Features& features) const {
  return Squash(static_cast<float>(Output(*this, features)) / (kOne * kOne));
}

}  // namespace snakepit::battle::duelist
