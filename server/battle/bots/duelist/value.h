// How good a position is for one snake, in integers, so that every machine
// agrees. A cell of territory on 11x11 is worth about 10.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_VALUE_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_VALUE_H_

#include "server/battle/bots/duelist/territory.h"
#include "server/battle/rules/position.h"

namespace snakepit::battle::duelist {

// A win now. A later one is worth a little less, and a later loss a little
// more. No estimate comes near half of it.
inline constexpr int kWin = 1'000'000;
// A draw is worth having only to a snake that is clearly behind.
inline constexpr int kDraw = -1200;

// Returns an estimate for a living snake in a game that goes on.
int Estimate(const Position& position, int seat,
             const Territories& territories);

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_VALUE_H_
