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
  // Only if they were recorded.
  std::vector<uint64_t> apple_steps;
  GameMoves moves;
  // With the moves, if some walls are random.
  std::vector<Point> walls;
  // Why a custom bot forfeited.
  std::string error = {};

  // Roughly, the memory that it takes.
  size_t bytes() const;
};

// Takes what `match` has recorded. Requires that its game is over.
GameResult TakeResult(Match& match, uint64_t index);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_EVAL_GAME_RESULT_H_
