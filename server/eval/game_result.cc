#include "server/eval/game_result.h"

namespace snakepit {

size_t GameResult::bytes() const {
  return sizeof(*this) + error.size() +
         counters.capacity() * 2 * sizeof(Counter) +
         apple_steps.capacity() * sizeof(uint64_t) + moves[kPlayer].bytes() +
         moves[kRival].bytes() + walls.capacity() * sizeof(Point);
}

GameResult TakeResult(Match& match, uint64_t index) {
  return {.index = index,
          .seed = match.seed(),
          .score = match.game().score(),
          .counters = match.Counters(),
          .apple_steps = match.TakeAppleSteps(),
          .moves = match.TakeMoves(),
          .walls = match.RecordedWalls()};
}

}  // namespace snakepit
