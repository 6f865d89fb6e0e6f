// The bots that travel along a loop. docs/bots.md states their rules.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_BOTS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_BOTS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "server/catalog/parameters.h"
#include "server/solo/bots/bot.h"

namespace snakepit {

// Returns the parameters of `follow` and `reckless`.
std::vector<Parameter> LoopParameters();
// Returns the parameters of `shortcut` and `shortest`.
std::vector<Parameter> ShortcutParameters();

// Each returns the factory of the bot that it is named for.
absl::StatusOr<BotFactory> PrepareFollow(const Arguments& arguments);
absl::StatusOr<BotFactory> PrepareShortcut(const Arguments& arguments);
absl::StatusOr<BotFactory> PrepareShortest(const Arguments& arguments);
absl::StatusOr<BotFactory> PrepareReckless(const Arguments& arguments);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_BOTS_H_
