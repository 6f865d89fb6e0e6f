// The sparring partners that look only one turn ahead: `random` and `greedy`.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_SIMPLE_BOTS_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_SIMPLE_BOTS_H_

#include "server/battle/bots/bot.h"
#include "server/catalog/parameters.h"

namespace snakepit::battle {

// Returns one of a living snake's open moves, or up if it has none.
Direction RandomMove(const Position& position, int seat, Random& random);

absl::StatusOr<BotFactory> PrepareRandom(const Arguments& arguments);
absl::StatusOr<BotFactory> PrepareGreedy(const Arguments& arguments);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_SIMPLE_BOTS_H_
