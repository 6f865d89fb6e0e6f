// Finds the last move that could have saved a snake that crashed.

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_REVIEW_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_REVIEW_H_

#include <cstdint>
#include <optional>

#include "server/base/pause.h"
#include "server/common/mistake.h"
#include "server/common/move_log.h"
#include "server/solo/rules/bitboard.h"
#include "server/solo/rules/game.h"

namespace snakepit {

// Not thread-safe.
class SoloReview {
 public:
  // `moves` must outlive it, and lead from `start` to a crash. `last_reachable`
  // is the last step with a path from the head to the tail.
  SoloReview(const Game& start, const GameMoves& moves,
             uint64_t last_reachable);

  // Returns true once it has the answer, and false after a pause.
  bool Search(ShouldPause should_pause);
  // Empty if no move was at fault, as when a new apple closed the only way.
  const std::optional<Mistake>& loss() const { return loss_; }

 private:
  void Judge(Direction played);

  const GameMoves& moves_;
  uint64_t first_step_;
  Game game_;
  Flood flood_;
  Bitboard open_;
  // Bounds the work in a pocket that is too large to search.
  int unsettled_steps_left_ = 64;
  std::optional<Mistake> loss_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_REVIEW_H_
