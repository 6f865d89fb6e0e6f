// Gets the finished game that `why`, `replay` or `watch` is about, from a file
// or by playing bots on a seed, and has the server verify it.

#ifndef SNAKEPIT_CLIENT_CLI_COMMANDS_CHECKED_GAME_H_
#define SNAKEPIT_CLIENT_CLI_COMMANDS_CHECKED_GAME_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/cli/files/game_file.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/game_flags.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// A solo game that the server has verified.
struct CheckedGame {
  client::Replay replay;
  v1::DiagnoseResponse diagnosis;
  // How to ask the server for the player's bot. Unnamed unless it is built in.
  v1::BotSpec built_in;
};

// A battle that the server has verified.
struct CheckedBattle {
  v1::BattleReplay replay;
  // The same, with a short label in place of each bot's name.
  v1::BattleReplay labelled;
  client::BattleTrace trace;

  // Reads --from, which is the battle's first turn if it is absent.
  absl::StatusOr<uint32_t> ParseTurn(const FlagText& from) const;
  // Reads --seat.
  absl::StatusOr<std::optional<uint32_t>> ParseSeat(const FlagText& seat) const;
};

// Has the server verify a battle. Errors blame the file or the bot `name`.
absl::StatusOr<CheckedBattle> CheckBattle(const client::Client& client,
                                          const std::string& name,
                                          v1::BattleReplay replay,
                                          bool review = false);

using AnyCheckedGame = std::variant<CheckedGame, CheckedBattle>;
// Does the same for a game of either kind.
absl::StatusOr<AnyCheckedGame> CheckStored(const client::Client& client,
                                           const std::string& name,
                                           AnyReplay stored, bool review);

// The arguments and flags that name one game: a file, a bot on a seed, or the
// bots of a battle on a seed.
class Subject {
 public:
  void AddTo(std::vector<Flag>& flags, std::string seed_help,
             std::string out_help);

  const std::vector<std::string>& names() const { return names_; }
  const GameFlags& game() const { return game_; }
  const BotFlags& bots() const { return bots_; }

  // Refuses a missing subject, and an --out that could replace an input.
  absl::Status Check(absl::string_view command) const;

  // Returns whether the bots are to battle, by their number or their rules.
  absl::StatusOr<bool> IsBattle() const;

  // Returns the game of the one file that is named.
  absl::StatusOr<AnyReplay> ReadFile(const Connector& connect) const;
  // Plays the battle, on seed 1 without --seed. To check for repeats, it plays
  // it once more in silence, and warns if a bot moves differently.
  absl::StatusOr<v1::BattleReplay> PlayBattle(
      const client::Client& client, bool checks_repeats = false) const;

  // Plays the bots if there is a --seed and no file is named, and otherwise
  // reads the file. Requires Check.
  absl::StatusOr<AnyCheckedGame> Open(const client::Client& client,
                                      bool review) const;

 private:
  absl::StatusOr<std::optional<uint64_t>> GameNumber() const;
  void WarnIfBattleDiffers(const client::Client& client,
                           const v1::RunBattlesRequest& request,
                           const v1::BattleResult& game) const;
  absl::StatusOr<CheckedGame> PlaySolo(const client::Client& client) const;

  std::vector<std::string> names_;
  FlagText game_number_;
  GameFlags game_;
  BattleFlags battle_;
  BotFlags bots_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_COMMANDS_CHECKED_GAME_H_
