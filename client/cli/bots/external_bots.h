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
};

using BotMaker = std::function<std::unique_ptr<client::Bot>()>;

// Each returns a maker of one player for each game, and fails at once if it can
// tell that the bot will not run.
absl::StatusOr<BotMaker> OpenPythonBot(const std::string& path,
                                       const BotOptions& options);
absl::StatusOr<BotMaker> OpenCommandBot(const std::string& command,
                                        const BotOptions& options);
absl::StatusOr<BotMaker> OpenBattlesnake(const std::string& url,
                                         const BotOptions& options);

// "up" or "U", in any letter case, and so on.
std::optional<client::Direction> ParseDirection(absl::string_view word);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_EXTERNAL_BOTS_H_
