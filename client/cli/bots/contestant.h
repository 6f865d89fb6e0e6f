// Any bot that the command line can name, and whether it repeats its games.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_CONTESTANT_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_CONTESTANT_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/bots/external_bots.h"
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

// Has a custom bot play the request's one game again, in silence, and says so
// on standard error if its moves differ from those of `game`.
void WarnIfUnrepeatable(const client::Client& client,
                        const v1::EvaluateRequest& request,
                        const Contestant& contestant,
                        const v1::GameResult& game);

// Says that. `unit` is "after step" or "on turn".
void WarnOfDifference(const std::string& name, const char* unit,
                      uint64_t first_difference);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_CONTESTANT_H_
