// The settings of a battle, and their checks. docs/battle-rules.md says what
// they mean.

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_RULES_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_RULES_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "server/battle/rules/board.h"
#include "server/common/vocabulary.h"

namespace snakepit::battle {

inline constexpr uint32_t kRulesVersion = 1;
inline constexpr int kMaxSeats = 16;
inline constexpr int kFullHealth = 100;
inline constexpr uint32_t kNoTurnLimit = std::numeric_limits<uint32_t>::max();
// The most hazards in a given position, and on one of its cells. A snail's
// trail is stacked as high as the snail is long.
inline constexpr int kMaxHazards = 20'000;
inline constexpr int kMaxHazardsOnACell = 1000;

// In the order of v1::BattleMode.
enum class Mode : uint8_t {
  kStandard,
  kRoyale,
  kConstrictor,
  kWrapped,
  kWrappedConstrictor,
  kSolo,
};

constexpr bool IsConstrictor(Mode mode) {
  return mode == Mode::kConstrictor || mode == Mode::kWrappedConstrictor;
}
constexpr bool IsWrapped(Mode mode) {
  return mode == Mode::kWrapped || mode == Mode::kWrappedConstrictor;
}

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
  int hazard_damage = 14;  // Below 0, hazards heal.
  uint32_t shrink_interval = 25;
  uint32_t max_turns = kNoTurnLimit;
  std::optional<GivenPosition> start = std::nullopt;
  std::string map = {};  // Empty for the mode's own.
};

// Sets the map by its name in any letter case, and the size to that map's usual
// one. The mode must be set. Returns INVALID_ARGUMENT if there is no such map.
absl::Status ChooseMap(absl::string_view name, Rules& rules);

// Returns INVALID_ARGUMENT unless a battle can be played under `rules`. The
// error blames a field, such as "rules.start.snakes[1].body".
absl::Status CheckRules(const Rules& rules);

// These check one list of a position, and blame `field`.
absl::Status CheckBody(const std::string& field, const std::vector<Point>& body,
                       const Board& board);
absl::Status CheckHazards(const std::string& field,
                          const std::vector<Point>& hazards,
                          const Board& board);

inline Board BoardOf(const Rules& rules) {
  return {static_cast<int>(rules.width), static_cast<int>(rules.height),
          IsWrapped(rules.mode)};
}

// Returns the turns after which a battle ends at the latest. Without max_turns,
// only a snake that is healed or moved can get that far: any other must grow
// once in kFullHealth turns, and the board has room for only so much.
uint32_t MostTurns(const Rules& rules);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_RULES_H_
