// The bot `duelist`, a strong sparring partner. It searches the turns ahead,
// and judges positions by territory, length and food.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_DUELIST_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_DUELIST_H_

#include <cstddef>
#include <vector>

#include "server/battle/bots/bot.h"
#include "server/bots/parameters.h"

namespace snakepit::battle {

// The most memory that it takes in one seat.
inline constexpr size_t kDuelistBytes = size_t{80} << 10;

std::vector<Parameter> DuelistParameters();
BotFactory PrepareDuelist(const Arguments& arguments);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_DUELIST_H_
