// Saves running a network on senses that it has seen lately. Most senses are
// yes or no, so the same few come up again and again between two apples.

#ifndef SNAKEPIT_SERVER_SOLO_NN_INFERENCE_MEMO_H_
#define SNAKEPIT_SERVER_SOLO_NN_INFERENCE_MEMO_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "server/solo/nn/network.h"
#include "server/solo/nn/vision.h"

namespace snakepit {

// Serves one network, which must take senses and must not change.
class InferenceMemo {
 public:
  // Returns what `inference.Run` would. It is valid until the next call.
  std::span<const float> Run(const Network& network,
                             std::span<const float> senses,
                             Inference& inference) {
    Key key;
    std::memcpy(key.data(), senses.data(), sizeof(key));
    uint64_t hash = 0;
    for (const uint64_t word : key)
      hash = (hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15;
    Entry& entry = entries_[hash >> (64 - kIndexBits)];
    if (entry.key != key) {
      entry.key = key;
      std::ranges::copy(inference.Run(network, senses), entry.values.begin());
    }
    return entry.values;
  }

 private:
  // The bits of the senses. They are never all 0, since one is the heading.
  using Key = std::array<uint64_t, kSenseCount * sizeof(float) / 8>;
  static_assert(sizeof(Key) == kSenseCount * sizeof(float));

  struct Entry {
    Key key;
    std::array<float, kActionCount> values;
  };

  static constexpr int kIndexBits = 8;

  std::array<Entry, 1 << kIndexBits> entries_ = {};
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_INFERENCE_MEMO_H_
