// Bots that are other programs. docs/writing-a-bot.md states their protocols.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_EXTERNAL_BOTS_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_EXTERNAL_BOTS_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "snakepit/bot.h"

namespace snakepit::cli {

struct BotOptions {
  std::chrono::milliseconds move_timeout{500};
  // Only a Battlesnake is told of these rules.
  uint32_t apple_count = 1;
  bool has_rival = false;
  // Drops what the bot prints, and what would be said about it.
  bool is_muted = false;
  // Lets a bot.py that cannot battle say so as it loads.
  bool will_battle = false;
  // Stands before each line that the bot prints.
  std::string label = {};
};

// Each returns a bot for solo games and battles, of which only `make` and
// `looks` are set, and fails at once if it can tell that the bot will not run.
// `parameters` is "key=value,..." or empty.
absl::StatusOr<client::CustomBot> OpenPythonBot(const std::string& path,
                                                const std::string& parameters,
                                                const BotOptions& options);
absl::StatusOr<client::CustomBot> OpenJavaScriptBot(const std::string& path,
                                                    const BotOptions& options);
absl::StatusOr<client::CustomBot> OpenCommandBot(const std::string& command,
                                                 const BotOptions& options);
absl::StatusOr<client::CustomBot> OpenBattlesnake(const std::string& url,
                                                  const BotOptions& options);

// "up" or "U", in any letter case, and so on.
std::optional<client::Direction> ParseDirection(absl::string_view word);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_EXTERNAL_BOTS_H_
