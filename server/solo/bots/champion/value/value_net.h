// A small network that corrects the weighted sum of a position's features where
// the truth is not linear, and adds what its patterns say. It works in
// integers, so every machine agrees.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_VALUE_NET_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_VALUE_NET_H_

#include <array>
#include <cstdint>
#include <span>

#include "server/solo/bots/champion/value/patterns.h"
#include "server/solo/bots/champion/value/survey.h"

namespace snakepit::champion {

inline constexpr int kNeuronCount = 32;
using Neurons = std::array<int, kNeuronCount>;

// A game passes through these, ever faster as the board fills.
inline constexpr int kStageCount = 15;

// How far a game has come: between `stage` and the next, by `past` 256ths.
struct Progress {
  int stage;
  int past;
};
// Requires 0 < length <= cell_count.
Progress ProgressAt(int length, int cell_count);

// One layer of rectified neurons. All numbers are times kNetUnit. Its bytes are
// those of its file.
struct alignas(64) ValueNet {
  std::array<std::array<int16_t, kNeuronCount>, kPatternCount> patterns;
  std::array<Neurons, kFeatureCount> inputs;
  // These are also per cell of the board's side, as features grow with that.
  std::array<Neurons, kStageCount> biases;
  std::array<Neurons, kStageCount> outputs;
};
inline constexpr int kNetUnit = 1024;

// A network, made ready for snakes of one length on one board.
class Correction {
 public:
  // `net` must outlive it.
  Correction(const ValueNet& net, Progress progress, int side);

  // Returns the steps to add, times kFeatureUnit * 256, for the route that has
  // `lane` of the `patterns`.
  int64_t Of(const Features& features, std::span<const AlignedLanes> patterns,
             size_t lane) const;

 private:
  const ValueNet& net_;
  Neurons biases_;
  Neurons outputs_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_VALUE_NET_H_
