// Plays the stored games of one run again, one after another, to learn the
// scores that their moves give.

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_SCORE_CHECKER_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_SCORE_CHECKER_H_

#include <algorithm>
#include <functional>
#include <optional>
#include <string>

#include "server/solo/play/replay_checker.h"

namespace snakepit {

// Not thread-safe. After an error it is of no more use.
class ScoreChecker {
 public:
  ScoreChecker(Setup setup, uint64_t max_moves, std::function<Lease()> lease);

  // Keeps more moves of the next game.
  absl::Status AddMoves(const std::string& player, const std::string& rival);

  // Plays a short stretch of that game, and after the last returns its score.
  // `claimed` matters only if it is a forfeit, which moves cannot show.
  absl::StatusOr<std::optional<Score>> PlayOn(uint64_t seed, Outcome claimed);

  bool has_moves() const { return steps() > 0; }
  bool is_playing() const { return checker_.has_value(); }
  size_t bytes() const;

 private:
  size_t steps() const { return std::max(player_.size(), rival_.size()); }

  Setup setup_;
  uint64_t max_moves_;
  std::function<Lease()> lease_;
  std::string player_;
  std::string rival_;
  size_t steps_played_ = 0;
  std::optional<ReplayChecker> checker_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_SCORE_CHECKER_H_
