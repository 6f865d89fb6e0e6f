// The result of one finished game of a run.

#ifndef SNAKEPIT_SERVER_SOLO_RUNS_GAME_RESULT_H_
#define SNAKEPIT_SERVER_SOLO_RUNS_GAME_RESULT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "server/common/move_log.h"
#include "server/common/score.h"
#include "server/solo/play/match.h"

namespace snakepit {

struct GameResult {
  uint64_t index = 0;
  uint64_t seed = 0;
  Score score;
  std::vector<Counter> counters;
  // These two are empty unless they were recorded.
  std::vector<uint64_t> apple_steps;
  GameMoves moves;
  // All walls, if moves were recorded and some walls are random.
  std::vector<Point> walls;
  // Why a custom bot forfeited.
  std::string error = {};

  // Returns roughly how much memory this takes.
  size_t bytes() const {
    return sizeof(*this) + error.size() +
           counters.capacity() * 2 * sizeof(Counter) +
           apple_steps.capacity() * sizeof(uint64_t) + moves[kPlayer].bytes() +
           moves[kRival].bytes() + walls.capacity() * sizeof(Point);
  }
};

// Returns the result of `match`, whose game must be over. What the match has
// recorded is moved into the result.
inline GameResult TakeResult(Match& match, uint64_t index) {
  return {.index = index,
          .seed = match.seed(),
          .score = match.game().score(),
          .counters = match.Counters(),
          .apple_steps = match.TakeAppleSteps(),
          .moves = match.TakeMoves(),
          .walls = match.RecordedWalls()};
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RUNS_GAME_RESULT_H_
