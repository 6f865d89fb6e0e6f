// The result of a solo game, and the figures that a bot adds to it.

#ifndef SNAKEPIT_SERVER_COMMON_SCORE_H_
#define SNAKEPIT_SERVER_COMMON_SCORE_H_

#include <cstdint>
#include <string>

#include "server/common/vocabulary.h"

namespace snakepit {

// How the player has done so far.
struct Score {
  Outcome outcome = Outcome::kInProgress;
  uint64_t steps = 0;
  uint64_t apples = 0;
  uint64_t direction_changes = 0;

  friend bool operator==(const Score&, const Score&) = default;
};

// A figure that a bot reports about its game.
struct Counter {
  std::string name;
  uint64_t value = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_SCORE_H_
