// The one game that a command is about: a replay file, or a bot and a seed.

#ifndef SNAKEPIT_CLIENT_CLI_GAME_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_GAME_FLAGS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/command.h"
#include "client/cli/contestant.h"
#include "client/cli/shared_flags.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// A game that the server has verified.
struct CheckedGame {
  client::Replay replay;
  v1::DiagnoseResponse diagnosis;
  // How to ask the server for the player's bot. Unnamed unless it is built in.
  v1::BotSpec built_in;
};

class GameFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  // Refuses a missing game, and an `out` that could be an input.
  absl::Status Check(absl::string_view command, const FlagText& out) const;

  // Reads or plays the game. Requires a successful Check.
  absl::StatusOr<CheckedGame> Open(const client::Client& client) const;

  bool plays_a_bot() const { return seed_.has_value(); }
  const BotFlags& bots() const { return bots_; }

 private:
  absl::StatusOr<CheckedGame> ReadFile(const v1::Rules& rules) const;
  absl::StatusOr<CheckedGame> Play(const client::Client& client,
                                   const v1::Rules& rules) const;

  FlagText subject_;
  FlagText seed_;
  BotFlags bots_;
  RulesFlags rules_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_GAME_FLAGS_H_
