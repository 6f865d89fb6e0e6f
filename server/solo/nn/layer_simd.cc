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
HWY_INLINE size_t SumGroups(Tag tag, std::span<const Activation> activations,
                            const float* matrix, std::span<float> units,
                            size_t first) {
  const size_t lanes = hn::Lanes(tag);
  for (; first + kVectors * lanes <= units.size(); first += kVectors * lanes) {
    hn::Vec<Tag> sums[kVectors];
    for (int i = 0; i < kVectors; ++i)
      sums[i] = hn::LoadU(tag, &units[first + i * lanes]);
    for (const auto [index, value] : activations) {
      const auto input = hn::Set(tag, value);
      const float* const weights = matrix + index * units.size() + first;
      // Not MulAdd, which rounds differently on different CPUs.
      for (int i = 0; i < kVectors; ++i)
        sums[i] += input * hn::LoadU(tag, weights + i * lanes);
    }
    for (int i = 0; i < kVectors; ++i)
      hn::StoreU(sums[i], tag, &units[first + i * lanes]);
  }
  return first;
}

void AddRows(std::span<const Activation> activations, const float* matrix,
             std::span<float> sums) {
  const hn::ScalableTag<float> widest;
  const hn::CappedTag<float, 4> narrow;
  const hn::CappedTag<float, 1> single;
  size_t done = SumGroups<8>(widest, activations, matrix, sums, 0);
  done = SumGroups<4>(widest, activations, matrix, sums, done);
  done = SumGroups<1>(widest, activations, matrix, sums, done);
  // The last layer has a unit for each action, and perhaps one for the value.
  done = SumGroups<1>(narrow, activations, matrix, sums, done);
  done = SumGroups<3>(single, activations, matrix, sums, done);
  SumGroups<1>(single, activations, matrix, sums, done);
}

}  // namespace
}  // namespace snakepit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snakepit {

HWY_EXPORT(AddRows);

void AddRows(std::span<const Activation> activations, const float* matrix,
             std::span<float> sums) {
  HWY_DYNAMIC_DISPATCH(AddRows)(activations, matrix, sums);
}

}  // namespace snakepit
#endif
