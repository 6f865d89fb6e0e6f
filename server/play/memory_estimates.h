// Roughly how much memory things take, so that the server can refuse a request
// before it allocates. All require valid rules, and err on the high side.

#ifndef SNAKEPIT_SERVER_PLAY_MEMORY_ESTIMATES_H_
#define SNAKEPIT_SERVER_PLAY_MEMORY_ESTIMATES_H_

#include <cstdint>

#include "server/play/match.h"

namespace snakepit {

// What all games under it share.
uint64_t SetupBytes(const Setup& setup);

uint64_t GameBytes(const Rules& rules);
uint64_t BotBytes(const ResolvedBot& bot, const Rules& rules);
// A game and its rival's bot.
uint64_t MatchBytes(const Setup& setup);

// The recorded moves of that many steps.
uint64_t MoveBytes(const Rules& rules, uint64_t steps);
// The result of the longest game that the rules and `max_moves` allow.
uint64_t ResultBytes(const Rules& rules, Recording recording,
                     uint64_t max_moves);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_PLAY_MEMORY_ESTIMATES_H_
