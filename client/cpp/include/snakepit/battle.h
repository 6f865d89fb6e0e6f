// Battles: bots against each other, under Battlesnake's rules. Client has the
// calls, snakepit/battle_formats.h the files, and docs/battles.md the rules.
//
//   BattleReport report = client.Battle(
//       {BuiltInBot("greedy"), OwnBot(FunctionBot("mine", MyMove))}, {});
//   std::cout << report.summary.bots(1).wins();

#ifndef SNAKEPIT_BATTLE_H_
#define SNAKEPIT_BATTLE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "snakepit/bot.h"
#include "snakepit/v1/battles.pb.h"

namespace snakepit::client {

// One side of a run of battles.
struct Battler {
  // What the results record about it.
  v1::BattleBot bot;
  // How to play it, if it is a bot of your own. In a battle, a move that fails
  // or is late does not lose the game: the snake repeats its last move. The run
  // keeps as many games open as the least `games_at_once` of its bots.
  std::optional<CustomBot> custom = {};
};

// `name` is as in BotSpec, such as "duelist:effort=2".
Battler BuiltInBot(const std::string& name);
Battler OwnBot(CustomBot bot);

// Battles that were played earlier.
struct BattleResults {
  v1::BattleRun run;
  std::vector<v1::BattleResult> games;
};

// Callbacks that follow a run of battles. All are optional, and run on the
// thread that started the run.
struct BattleObserver {
  std::function<void(const v1::BattleRun&)> on_run = {};
  // In order of index.
  std::function<void(const v1::BattleResult&)> on_game = {};
  // After each batch of games, with the summary of all so far.
  std::function<void(const v1::BattleSummary&)> on_progress = {};
  // Just before on_game, for the first move that a seat missed in that game.
  std::function<void(const v1::BattleResult&, uint32_t seat, const BotFailure&)>
      on_failure = {};
  // As in RunObserver.
  const BattleResults* earlier = nullptr;
};

// How a run of battles ended.
struct BattleReport {
  // CANCELLED if the run was stopped.
  absl::Status status;
  // Empty if the run never began.
  v1::BattleRun run = {};
  // Covers exactly the games given to on_game, also if the run was cut off.
  v1::BattleSummary summary = {};
};

// A whole battle, as the server played it again.
struct BattleTrace {
  // The start, and then the position after each turn.
  std::vector<v1::BattlePosition> positions;
  // One for each seat.
  std::vector<v1::SeatEnding> endings;
};

// Returns the replay of a game that was played with include_moves.
v1::BattleReplay ReplayOf(const v1::BattleRun& run,
                          const v1::BattleResult& game);

// Returns the rules, changed to start from the position's living snakes.
v1::BattleRules RulesFrom(v1::BattleRules rules,
                          const v1::BattlePosition& position);

// As Battlesnake spells them: "royale", "head-collision" and so on. A
// survivor's cause is empty.
std::string ModeName(v1::BattleMode mode);
std::string CauseName(v1::DeathCause cause);
std::optional<v1::BattleMode> ModeNamed(const std::string& name);

}  // namespace snakepit::client

#endif  // SNAKEPIT_BATTLE_H_
