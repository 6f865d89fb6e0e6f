// Any bot that the command line can name, and the playing of its games.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_CONTESTANT_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_CONTESTANT_H_

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/bots/external_bots.h"
#include "client/cli/output/progress_bar.h"
#include "snakepit/client.h"

namespace snakepit::cli {

struct Contestant {
  // As it was typed.
  std::string name;
  // Empty if the bot is custom, which means that it runs outside the server.
  v1::BotSpec built_in;
  std::optional<client::CustomBot> custom;
  // What `custom` was opened with.
  BotOptions options = {};
};

// Opens FILE.py[:key=value,...], exec:COMMAND or a URL. Refuses what looks like
// a slip for one of those, and returns nothing for any other text, which names
// a built-in bot. The bot is started, or greeted, to see that it can play. It
// will play `games_at_once` games at a time.
absl::StatusOr<std::optional<client::CustomBot>> OpenCustomBot(
    const std::string& text, const BotOptions& options, uint32_t games_at_once);

// Plays one built-in bot, or any number of custom ones together, until the end,
// Ctrl-C or `stop`. Shows progress, and the first failures of custom bots, on
// standard error. `observers` has one for each contestant.
std::vector<client::RunReport> PlayGames(
    const client::Client& client, v1::EvaluateRequest request,
    const std::vector<Contestant>& contestants,
    std::vector<client::RunObserver> observers, ProgressBar& bar,
    const std::stop_token& stop = {});

// Has a custom bot play the request's one game again, in silence, and says so
// on standard error if its moves differ from those of `game`.
void WarnIfUnrepeatable(const client::Client& client,
                        const v1::EvaluateRequest& request,
                        const Contestant& contestant,
                        const v1::GameResult& game);

// Says that. `unit` is "after step" or "on turn".
void WarnOfDifference(const std::string& name, const char* unit,
                      uint64_t first_difference);

// Returns the error that a run ends the command with, if any.
absl::Status StatusOf(const client::RunReport& report);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_CONTESTANT_H_
