// Roughly how much memory things take, so that the server can refuse a request
// before it allocates. Each function needs valid rules, and returns a number of
// bytes that errs on the high side.

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_MEMORY_ESTIMATES_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_MEMORY_ESTIMATES_H_

#include <cstdint>

#include "server/solo/play/match.h"

namespace snakepit {

// The setup itself, which all of its games share.
uint64_t SetupBytes(const Setup& setup);

// One game, and one instance of a bot.
uint64_t GameBytes(const Rules& rules);
uint64_t BotBytes(const ResolvedBot& bot, const Rules& rules);
// A game and its rival's bot.
uint64_t MatchBytes(const Setup& setup);

// The recorded moves of that many steps.
uint64_t MoveBytes(const Rules& rules, uint64_t steps);
// All that a session or a checked replay of that many steps holds: the setup,
// the match, its moves, and one copy of the game.
uint64_t RecordedMatchBytes(const Setup& setup, uint64_t steps);
// The result of the longest game that the rules and `max_moves` allow.
uint64_t ResultBytes(const Rules& rules, Recording recording,
                     uint64_t max_moves);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_MEMORY_ESTIMATES_H_
