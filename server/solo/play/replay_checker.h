// Checks that recorded moves make up a game, by playing them. The moves may
// arrive in pieces. Diagnosing, tracing and resuming a game all begin here.
//
//   ASSIGN_OR_RETURN(auto checker, ReplayChecker::Start(setup, seed, {}));
//   RETURN_IF_ERROR(checker.AddMoves(player_moves, rival_moves));
//   CheckedReplay replay = std::move(checker).Finish(std::nullopt);

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_REPLAY_CHECKER_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_REPLAY_CHECKER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "absl/status/statusor.h"
#include "server/runtime/quota.h"
#include "server/solo/play/match.h"

namespace snakepit {

// How large a recorded game may grow. By default there is no bound.
struct GameBounds {
  uint64_t max_moves = kNoLimit;
  // Grows with the game, and so refuses one that takes too much memory.
  Lease memory = {};
};

// A game whose moves are known to fit its rules and seed.
struct CheckedReplay {
  Setup setup;
  // The game before the first move.
  Game start;
  // Stands after the last move, and can play on from there.
  Match match;
  GameMoves moves = {};
  // Its lease counts all of the above.
  GameBounds bounds = {};

  const Game& end() const { return match.game(); }
};

// Not thread-safe. After an error it is of no more use.
class ReplayChecker {
 public:
  // Fails as Match::Start does, or if the game does not fit in `bounds`. The
  // rival's bot need not be runnable, since its moves are given.
  static absl::StatusOr<ReplayChecker> Start(Setup setup, uint64_t seed,
                                             GameBounds bounds);

  // Plays the next steps. `rival` has a move for each of them that the rival is
  // alive for. INVALID_ARGUMENT if the moves do not fit the game, and
  // RESOURCE_EXHAUSTED if they pass the bounds.
  absl::Status AddMoves(std::span<const Direction> player,
                        std::span<const Direction> rival);

  // Does the same until it is paused, and takes what it has played off the
  // front of both lists. Call it again until they are empty.
  absl::Status AddSomeMoves(std::span<const Direction>& player,
                            std::span<const Direction>& rival,
                            ShouldPause should_pause);

  // Hands over the result. Moves cannot show that a bot timed out or failed, so
  // a game that they leave in progress ends with `forfeit`, if that is given.
  CheckedReplay Finish(std::optional<Outcome> forfeit) &&;

 private:
  explicit ReplayChecker(CheckedReplay replay) : replay_(std::move(replay)) {}

  CheckedReplay replay_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_REPLAY_CHECKER_H_
