// The bots that find paths instead of following a loop. They play any rules
// and any position, as either snake, and promise nothing.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_SEARCH_SEARCH_BOTS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_SEARCH_SEARCH_BOTS_H_

#include "absl/status/statusor.h"
#include "server/catalog/parameters.h"
#include "server/solo/bots/bot.h"

namespace snakepit {

absl::StatusOr<BotFactory> PrepareSearch(const Arguments& arguments);
absl::StatusOr<BotFactory> PrepareGreedy(const Arguments& arguments);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_SEARCH_SEARCH_BOTS_H_
