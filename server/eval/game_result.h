// The result of one finished game of a run.

#ifndef SNAKEPIT_SERVER_EVAL_GAME_RESULT_H_
#define SNAKEPIT_SERVER_EVAL_GAME_RESULT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "server/game/move_log.h"
#include "server/game/score.h"
#include "server/play/match.h"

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
  size_t bytes() const;
};

// Returns the result of `match`, whose game must be over. What the match has
// recorded is moved into the result.
GameResult TakeResult(Match& match, uint64_t index);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_EVAL_GAME_RESULT_H_
