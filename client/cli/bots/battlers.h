// Plays a run of battles for a command, and keeps its user informed.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_BATTLERS_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_BATTLERS_H_

#include <stop_token>
#include <vector>

#include "absl/status/status.h"
#include "client/cli/output/progress_bar.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// Returns what --game calls a game: its number among those of its seed, from 1.
uint64_t GameNumber(const v1::BattleRun& run, const v1::BattleResult& game);

// Plays until the end, Ctrl-C or `stop`. Shows progress, and each bot's first
// missed moves, on standard error.
client::BattleReport PlayBattles(const client::Client& client,
                                 const std::vector<client::Battler>& bots,
                                 const v1::RunBattlesRequest& request,
                                 const client::BattleObserver& observer,
                                 ProgressBar& bar,
                                 const std::stop_token& stop = {});

// Returns the error that a run ends the command with, if any.
absl::Status StatusOf(const client::BattleReport& report);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_BATTLERS_H_
