// Shorthands for the tests of battles.

#ifndef SNAKEPIT_TESTS_SERVER_BATTLE_BATTLE_SUPPORT_H_
#define SNAKEPIT_TESTS_SERVER_BATTLE_BATTLE_SUPPORT_H_

#include <array>
#include <vector>

#include "server/battle/rules/position.h"
#include "server/battle/rules/rules.h"

namespace snakepit::battle {

// Those of the recorded cases and of the bots' signatures.
inline constexpr std::array kModes = {Mode::kStandard, Mode::kRoyale,
                                      Mode::kConstrictor, Mode::kWrapped};

inline constexpr std::array kAllModes = {
    Mode::kStandard,           Mode::kRoyale,
    Mode::kConstrictor,        Mode::kWrapped,
    Mode::kWrappedConstrictor, Mode::kSolo};

inline std::vector<Point> FoodOf(const Position& position) {
  std::vector<Point> food;
  for (const Cell cell : position.food())
    food.push_back(position.board().PointOf(cell));
  return food;
}

// In row-major order.
inline std::vector<Point> HazardsOf(const Position& position) {
  std::vector<Point> hazards;
  for (Cell cell = 0; cell < position.board().area(); ++cell) {
    hazards.insert(hazards.end(), position.HazardsAt(cell),
                   position.board().PointOf(cell));
  }
  return hazards;
}

}  // namespace snakepit::battle

#endif  // SNAKEPIT_TESTS_SERVER_BATTLE_BATTLE_SUPPORT_H_
