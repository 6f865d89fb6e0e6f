// What the calls that receive lists of games share: they take in a message game
// by game, so that a large one does not hold a worker.

#ifndef SNAKEPIT_SERVER_API_GAME_SINK_H_
#define SNAKEPIT_SERVER_API_GAME_SINK_H_

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/base/status_macros.h"
#include "snakepit/v1/battle_results.pb.h"

namespace snakepit {

inline bool IsOnlyAScore(const v1::GameResult& game) {
  return !game.has_moves() && game.apple_steps().empty();
}
// Even without moves, its seats make it slow enough to look at the clock.
inline bool IsOnlyAScore(const v1::BattleResult& /*game*/) { return false; }

// A Sink of requests with `games`. Its Push reads the other fields.
template <typename Request, typename Response, typename Game = v1::GameResult>
class GameSink : public Sink<Request, Response> {
 public:
  absl::StatusOr<Progress> Digest(const Request& request,
                                  ShouldPause should_pause) final {
    // Reading the clock takes about as long as taking in a score.
    constexpr int kScoresBetweenPauses = 64;
    while (next_game_ < request.games_size()) {
      const Game& game = request.games(next_game_);
      ASSIGN_OR_RETURN(const Progress progress, TakeGame(game));
      if (progress == Progress::kDone) ++next_game_;
      const bool was_quick = progress == Progress::kDone && IsOnlyAScore(game);
      if (was_quick && next_game_ % kScoresBetweenPauses != 0) continue;
      RETURN_IF_ERROR(ReserveMemory());
      if (should_pause()) return Progress::kPaused;
    }
    next_game_ = 0;
    RETURN_IF_ERROR(ReserveMemory());
    return Progress::kDone;
  }

 private:
  // Does a short piece of work on a game. After kPaused it is given the same
  // game again.
  virtual absl::StatusOr<Progress> TakeGame(const Game& game) = 0;
  // Leases the memory that is held for the games so far.
  virtual absl::Status ReserveMemory() = 0;

  int next_game_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_GAME_SINK_H_
