// Explains how a game was lost.

#ifndef SNAKEPIT_SERVER_PLAY_DIAGNOSIS_H_
#define SNAKEPIT_SERVER_PLAY_DIAGNOSIS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "server/game/bitboard.h"
#include "server/game/game.h"
#include "server/game/move_log.h"
#include "server/play/match.h"

namespace snakepit {

// The outcome as a sentence. `moves` are the player's, and led to `end`.
std::string DescribeEnd(const Game& end, const MoveLog& moves);

struct RepeatingRoute {
  uint64_t from_step;
  Point start;
  std::string moves;  // One lap.
};

// The lap that the player has repeated longest since its last apple, if it has
// gone round at least twice.
std::optional<RepeatingRoute> FindRepeatingRoute(const Game& end,
                                                 const MoveLog& moves);

// Finds the last state in which the player's head had a path to its tail, with
// bodies standing still. Not thread-safe.
class TrapFinder {
 public:
  // `moves` must outlive it, and lead from `start` to `end`.
  TrapFinder(const Game& start, const Game& end, const GameMoves& moves);

  // Returns false if it was paused before it had the answer.
  bool Search(ShouldPause should_pause);
  const std::optional<Game>& last_reachable() const { return last_reachable_; }

 private:
  bool ReachesTail();

  const Game start_;
  const GameMoves& moves_;
  // Floods are costly and the answer is near the end, so it tests a stretch of
  // steps there, and then longer and longer stretches before it.
  uint64_t last_step_;
  uint64_t stretch_ = 256;
  Game game_;
  Flood flood_;
  Bitboard open_;
  std::optional<Game> last_reachable_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_PLAY_DIAGNOSIS_H_
