// Plays a run of solo games or of battles for a command, until the end, Ctrl-C
// or `stop`. Shows progress, and each bot's first failures, on standard error.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_RUNS_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_RUNS_H_

#include <stop_token>
#include <vector>

#include "client/cli/bots/contestant.h"
#include "client/cli/output/progress_bar.h"

namespace snakepit::cli {

// Plays one built-in bot, or any number of custom ones together. `observers`
// has one for each contestant.
std::vector<client::RunReport> PlayGames(
    const client::Client& client, v1::EvaluateRequest request,
    const std::vector<Contestant>& contestants,
    std::vector<client::RunObserver> observers, ProgressBar& bar,
    const std::stop_token& stop = {});

client::BattleReport PlayBattles(const client::Client& client,
                                 const std::vector<client::Battler>& bots,
                                 const v1::RunBattlesRequest& request,
                                 client::BattleObserver observer,
                                 ProgressBar& bar,
                                 const std::stop_token& stop = {});

// Returns what --game calls a game: its number among those of its seed, from 1.
uint64_t GameNumber(const v1::BattleRun& run, const v1::BattleResult& game);

// These return the error that a run ends the command with, if any.
absl::Status StatusOf(const client::RunReport& report);
absl::Status StatusOf(const client::BattleReport& report);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_RUNS_H_
