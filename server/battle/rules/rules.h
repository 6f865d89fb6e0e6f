// The settings of a battle, and their checks. docs/battle-rules.md says what
// they mean.

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_RULES_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_RULES_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "server/battle/rules/board.h"
#include "server/common/vocabulary.h"

namespace snakepit::battle {

inline constexpr uint32_t kRulesVersion = 1;
inline constexpr int kMaxSeats = 8;
inline constexpr int kFullHealth = 100;
inline constexpr uint32_t kNoTurnLimit = std::numeric_limits<uint32_t>::max();
// The most entries in a given position's list of hazards.
inline constexpr int kMaxHazards = 2500;

enum class Mode : uint8_t { kStandard, kRoyale, kConstrictor, kWrapped };

// A living snake of a given position.
struct GivenSnake {
  // Head first. Only the last cell may be repeated.
  std::vector<Point> body;
  uint32_t health = kFullHealth;
};

// A position that replaces the usual start.
struct GivenPosition {
  uint32_t turn = 0;
  std::vector<GivenSnake> snakes = {};
  std::vector<Point> food = {};
  std::vector<Point> hazards = {};
};

struct Rules {
  Mode mode = Mode::kStandard;
  uint32_t width = 11;
  uint32_t height = 11;
  uint32_t seats = 2;
  uint32_t minimum_food = 1;
  uint32_t food_chance = 15;
  uint32_t hazard_damage = 14;
  uint32_t shrink_interval = 25;
  uint32_t max_turns = kNoTurnLimit;
  std::optional<GivenPosition> start = std::nullopt;
};

// Returns INVALID_ARGUMENT unless a battle can be played under `rules`. The
// error blames a field, such as "rules.start.snakes[1].body".
absl::Status CheckRules(const Rules& rules);

inline Board BoardOf(const Rules& rules) {
  return {static_cast<int>(rules.width), static_cast<int>(rules.height),
          rules.mode == Mode::kWrapped};
}

// Returns a bound on the turns of a battle. None is endless: a snake must grow
// once in kFullHealth turns, and the board has room for only so much.
uint32_t MostTurns(const Rules& rules);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_RULES_H_
