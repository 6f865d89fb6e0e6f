// The seed that a custom bot is given for its own randomness.

#ifndef SNAKEPIT_SERVER_COMMON_BOT_SEED_H_
#define SNAKEPIT_SERVER_COMMON_BOT_SEED_H_

#include <cstdint>

namespace snakepit {

// Returns the first 8 bytes, big-endian, of the SHA-256 of the text
// "bot-seed SEED SEAT". The game's own generators can be run backward, so a
// number from one of them would give a hidden seed away. A solo game's player
// has seat 0.
uint64_t BotSeed(uint64_t game_seed, uint32_t seat);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_BOT_SEED_H_
