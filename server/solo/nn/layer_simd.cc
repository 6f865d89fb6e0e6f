#include "server/solo/nn/layer_simd.h"

#include "server/base/cpu_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/solo/nn/layer_simd.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snakepit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Sums the units from `first` on, in groups of `kVectors` vectors that stay in
// registers. Returns the first unit that is left over. Vectors run across the
// units, so their width changes no unit's sum.
template <int kVectors, typename Tag>
HWY_INLINE size_t SumGroups(Tag tag, const Layer& layer, std::span<float> units,
                            size_t first) {
  const size_t lanes = hn::Lanes(tag);
  for (; first + kVectors * lanes <= units.size(); first += kVectors * lanes) {
    const float* const column = layer.parameters + first;
    const float* const biases = column + layer.inputs.size() * units.size();
    hn::Vec<Tag> sums[kVectors];
    for (int i = 0; i < kVectors; ++i)
      sums[i] = hn::LoadU(tag, biases + i * lanes);
    for (const int index : layer.active) {
      const auto input = hn::Set(tag, layer.inputs[index]);
      const float* const weights = column + index * units.size();
      // Not MulAdd, which rounds differently on different CPUs.
      for (int i = 0; i < kVectors; ++i)
        sums[i] += input * hn::LoadU(tag, weights + i * lanes);
    }
    for (int i = 0; i < kVectors; ++i)
      hn::StoreU(sums[i], tag, &units[first + i * lanes]);
  }
  return first;
}

void SumLayer(const Layer& layer, std::span<float> units) {
  const hn::ScalableTag<float> widest;
  const hn::CappedTag<float, 1> single;
  size_t done = SumGroups<8>(widest, layer, units, 0);
  done = SumGroups<4>(widest, layer, units, done);
  done = SumGroups<1>(widest, layer, units, done);
  // The last layer has three units, one for each action.
  done = SumGroups<3>(single, layer, units, done);
  SumGroups<1>(single, layer, units, done);
}

}  // namespace
}  // namespace snakepit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snakepit {

HWY_EXPORT(SumLayer);

void SumLayer(const Layer& layer, std::span<float> units) {
  HWY_DYNAMIC_DISPATCH(SumLayer)(layer, units);
}

}  // namespace snakepit
#endif
