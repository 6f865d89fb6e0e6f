// Whether a move leaves a snake room to live in.

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_ROOM_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_ROOM_H_

#include "server/battle/rules/position.h"

namespace snakepit::battle {

// Returns whether the move reaches as many cells as the snake is long, while
// the bodies move on and the other heads stand still.
bool LeavesRoom(const Position& position, int seat, Direction move);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_ROOM_H_
