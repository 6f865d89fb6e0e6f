// Gets the finished game that `why` or `replay` is about, from a replay file or
// by playing a bot on a seed, and has the server verify it.

#ifndef SNAKEPIT_CLIENT_CLI_COMMANDS_CHECKED_GAME_H_
#define SNAKEPIT_CLIENT_CLI_COMMANDS_CHECKED_GAME_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/game_flags.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// A game that the server has verified.
struct CheckedGame {
  client::Replay replay;
  v1::DiagnoseResponse diagnosis;
  // How to ask the server for the player's bot. Unnamed unless it is built in.
  v1::BotSpec built_in;
};

// Returns the positional argument that names the game's bot or file.
Flag SubjectArgument(FlagText& subject);

// Refuses a missing subject, and an --out that could replace an input.
absl::Status CheckSubject(absl::string_view command, const FlagText& subject,
                          const GameFlags& game);

// With --seed, plays the bot `subject`. Without it, reads the file `subject`.
absl::StatusOr<CheckedGame> OpenCheckedGame(const client::Client& client,
                                            const std::string& subject,
                                            const GameFlags& game,
                                            const BotFlags& bots);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_COMMANDS_CHECKED_GAME_H_
