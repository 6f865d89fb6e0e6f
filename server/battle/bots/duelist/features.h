// What the duelist's network is told about a position: some dozens of
// measures, each as the number of the range that it falls in. They suit any
// board and any number of snakes. A change here needs new learned tables.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_FEATURES_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_FEATURES_H_

#include <array>
#include <cstdint>

#include "server/battle/bots/duelist/world.h"

namespace snakepit::battle::duelist {

// The games that have weights of their own: standard, with hazards, wrapped and
// constrictor.
inline constexpr int kKindCount = 4;
// A duel has only the first measures.
inline constexpr int kDuelMeasures = 39;
inline constexpr int kCrowdMeasures = 57;
// The ranges of all measures together.
inline constexpr int kInputCount = 1920;

struct Features {
  int count() const { return is_crowd ? kCrowdMeasures : kDuelMeasures; }

  bool is_crowd;  // Whether more than two snakes live.
  uint8_t kind;
  // For each measure, the input that stands for its range. A measure's inputs
  // are in order, and follow those of the measure before.
  std::array<uint16_t, kCrowdMeasures> inputs;
};

// Snake 0 and at least one rival must be alive. If `ends` is given, it gets the
// number after each measure's last input.
Features Describe(const World<SmallSet>& world);
Features Describe(const World<LargeSet>& world, Features* ends = nullptr);

// Returns a value from -1 to 1 for a snake that plays only to last.
float SoloValue(const World<SmallSet>& world);
float SoloValue(const World<LargeSet>& world);

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_FEATURES_H_
