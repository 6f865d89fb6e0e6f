// Tells of one battle in text: who sat where, its boards, and how it was lost.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_BATTLE_STORY_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_BATTLE_STORY_H_

#include <cstdint>
#include <optional>
#include <string>

#include "snakepit/battle.h"

namespace snakepit::cli {

// Returns its explanation and its line, for a game of either kind.
std::string DescribeMistake(const v1::Mistake& mistake);

// In all of these, `trace` must be that of `replay`.

// Returns its rules, seed and length, and a row for each seat.
std::string DescribeBattle(const v1::BattleReplay& replay,
                           const client::BattleTrace& trace);

// Returns the board with its axes, and each living snake's health and length
// below it.
std::string DrawBattle(const v1::BattlePosition& position);
inline constexpr char kBattleKey[] =
    "0-9 A-F a seat's body  ^ > v < its head  * food  ~ hazard\n"
    "As in a /move request, y counts up from the bottom.\n";

// Returns how the snake of `seat` ended, or how each did that died or whose
// bot missed a move, with the boards on which that was decided.
std::string ExplainBattle(const v1::BattleReplay& replay,
                          const client::BattleTrace& trace,
                          std::optional<uint32_t> seat);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_BATTLE_STORY_H_
