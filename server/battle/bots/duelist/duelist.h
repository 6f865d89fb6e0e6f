// The bot `duelist`, the strongest sparring partner. It searches the turns
// ahead, and judges positions by a network that it taught itself.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_DUELIST_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_DUELIST_H_

#include <vector>

#include "server/battle/bots/bot.h"
#include "server/catalog/catalog.h"

namespace snakepit::battle {

std::vector<Parameter> DuelistParameters();
absl::StatusOr<BotFactory> PrepareDuelist(const Arguments& arguments);
Footprint DuelistFootprint(const Arguments& arguments);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_DUELIST_H_
