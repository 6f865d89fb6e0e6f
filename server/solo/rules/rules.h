// The settings of a game. docs/rules.md states what they mean.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_RULES_H_
#define SNAKEPIT_SERVER_SOLO_RULES_RULES_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/common/vocabulary.h"
#include "server/solo/rules/position.h"

namespace snakepit {

inline constexpr int kRulesVersion = 1;
inline constexpr int kMinSide = 4;
inline constexpr int kMaxSide = 128;
inline constexpr uint64_t kNoLimit = std::numeric_limits<uint64_t>::max();

// Snakes and apples that replace those of the usual start.
struct CustomStart {
  // The player first, each body head first.
  std::vector<std::vector<Point>> snakes;
  // Oldest first.
  std::vector<Point> apples;
};

// The settings as a client gave them, so any value may be out of range. LayOut
// checks them.
struct Rules {
  uint32_t width = 18;
  uint32_t height = 18;
  std::vector<Point> walls;
  uint32_t random_walls = 0;
  uint32_t apple_count = 1;
  bool has_rival = false;
  std::optional<uint64_t> starve_steps;
  uint64_t max_steps = kNoLimit;
  std::optional<CustomStart> start;

  // Returns how many steps the player may go without an apple.
  uint64_t StarveSteps() const {
    return starve_steps.value_or(uint64_t{10} * width * height);
  }
};

// Returns the board's geometry. Both sides must be from kMinSide to kMaxSide.
inline Grid GridOf(const Rules& rules) {
  return {static_cast<int>(rules.width), static_cast<int>(rules.height)};
}

// Validates `rules` and lays out all that does not depend on the seed: listed
// walls, snakes and given apples. Errors name the field of snakepit.v1.Rules.
absl::StatusOr<Position> LayOut(const Rules& rules);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_RULES_H_
