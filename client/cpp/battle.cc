#include "snakepit/battle.h"

#include <array>
#include <utility>

namespace snakepit::client {
namespace {

// By the enums' numbers.
constexpr std::array kModeNames = {"standard", "standard",
                                   "royale",   "constrictor",
                                   "wrapped",  "wrapped_constrictor",
                                   "solo"};
constexpr std::array kCauseNames = {"",
                                    "hazard",
                                    "out-of-health",
                                    "wall-collision",
                                    "snake-self-collision",
                                    "snake-collision",
                                    "head-collision"};
static_assert(kModeNames.size() == v1::BattleMode_ARRAYSIZE);
static_assert(kCauseNames.size() == v1::DeathCause_ARRAYSIZE);

}  // namespace

Battler BuiltInBot(const std::string& name) {
  Battler battler;
  battler.bot.mutable_spec()->set_name(name);
  return battler;
}

Battler OwnBot(CustomBot bot) {
  Battler battler = BuiltInBot(bot.name);
  battler.bot.set_is_custom(true);
  if (bot.looks.ByteSizeLong() > 0) *battler.bot.mutable_looks() = bot.looks;
  battler.custom = std::move(bot);
  return battler;
}

v1::BattleReplay ReplayOf(const v1::BattleRun& run,
                          const v1::BattleResult& game) {
  v1::BattleReplay replay;
  replay.set_rules_version(run.rules_version());
  *replay.mutable_rules() = run.rules();
  replay.set_seed(game.seed());
  for (const v1::SeatResult& result : game.seats()) {
    v1::BattleReplaySeat* const seat = replay.add_seats();
    *seat->mutable_bot() = run.bots(result.bot());
    seat->set_moves(result.moves());
    seat->set_place(result.place());
    if (result.has_missed_moves())
      *seat->mutable_missed_moves() = result.missed_moves();
  }
  *replay.mutable_notes() = game.notes();
  return replay;
}

v1::BattleRules RulesFrom(v1::BattleRules rules,
                          const v1::BattlePosition& position) {
  rules.clear_seats();
  *rules.mutable_start() = position;
  rules.mutable_start()->clear_snakes();
  for (const v1::BattleSnake& snake : position.snakes()) {
    if (snake.cause() == v1::DEATH_CAUSE_UNSPECIFIED)
      *rules.mutable_start()->add_snakes() = snake;
  }
  return rules;
}

std::string ModeName(v1::BattleMode mode) {
  return v1::BattleMode_IsValid(mode) ? kModeNames[mode] : "unknown";
}

std::string CauseName(v1::DeathCause cause) {
  return v1::DeathCause_IsValid(cause) ? kCauseNames[cause] : "unknown";
}

std::optional<v1::BattleMode> ModeNamed(const std::string& name) {
  for (int mode = v1::BATTLE_MODE_STANDARD; mode <= v1::BattleMode_MAX;
       ++mode) {
    if (name == kModeNames[mode]) return static_cast<v1::BattleMode>(mode);
  }
  return std::nullopt;
}

}  // namespace snakepit::client
