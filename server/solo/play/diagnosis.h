// Explains how a game was lost: what the last move hit, which route a starved
// snake kept repeating, and when the snake shut itself in.

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_DIAGNOSIS_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_DIAGNOSIS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "server/common/move_log.h"
#include "server/solo/play/match.h"
#include "server/solo/rules/bitboard.h"
#include "server/solo/rules/game.h"

namespace snakepit {

// Returns the outcome in words. `moves` are the player's, and led to `end`.
std::string DescribeEnd(const Game& end, const MoveLog& moves);

// A closed route that the player went round again and again.
struct RepeatingRoute {
  uint64_t from_step;
  Point start;
  std::string moves;  // One lap.
};

// Returns the route that the player has repeated longest since its last apple,
// or nothing unless it has gone round at least twice.
std::optional<RepeatingRoute> FindRepeatingRoute(const Game& end,
                                                 const MoveLog& moves);

// Finds the last state in which the player's head had a path to its tail, with
// bodies standing still. Not thread-safe.
class TrapFinder {
 public:
  // `moves` must outlive it, and lead from `start` to `end`.
  TrapFinder(const Game& start, const Game& end, const GameMoves& moves);

  // Returns true once it has the answer. After a pause it returns false, and is
  // to be called again.
  bool Search(ShouldPause should_pause);
  // Returns the answer, which is empty if the head never had such a path.
  const std::optional<Game>& last_reachable() const { return last_reachable_; }

 private:
  bool ReachesTail();

  const Game start_;
  const GameMoves& moves_;
  // Looking for a path is costly and the answer is usually near the end. So it
  // tests the last `stretch_` steps, and then ever longer stretches before
  // them.
  uint64_t last_step_;
  uint64_t stretch_ = 256;
  Game game_;
  Flood flood_;
  Bitboard open_;
  std::optional<Game> last_reachable_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_DIAGNOSIS_H_
