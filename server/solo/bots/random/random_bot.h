// The `random` bot, which makes any move that does not die at once.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_RANDOM_RANDOM_BOT_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_RANDOM_RANDOM_BOT_H_

#include "absl/status/statusor.h"
#include "server/catalog/parameters.h"
#include "server/solo/bots/bot.h"

namespace snakepit {

absl::StatusOr<BotFactory> PrepareRandom(const Arguments& arguments);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_RANDOM_RANDOM_BOT_H_
