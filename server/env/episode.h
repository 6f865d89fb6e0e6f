// A game as reinforcement learning sees it. The trainer and the clients of the
// vector environment both learn from this.

#ifndef SNAKEPIT_SERVER_ENV_EPISODE_H_
#define SNAKEPIT_SERVER_ENV_EPISODE_H_

#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"
#include "server/play/match.h"

namespace snakepit {

inline constexpr double kAppleReward = 10;
inline constexpr double kDeathReward = -10;
inline constexpr double kDefaultDiscount = 0.99;

// Returns minus the distance from the player's head to the nearest apple.
double Potential(const Position& position);

// What a learner is told about one step.
struct Feedback {
  // kAppleReward, kDeathReward or 0.
  double reward = 0;
  // discount x P(next) - P(now), where P is the potential, or 0 once the game
  // has ended. Such a term leaves the best policy as it is (Ng, Harada and
  // Russell, 1999).
  double shaping = 0;
  // The player died or filled the board.
  bool terminated = false;
  // A limit ended the game, so its last position still has a future.
  bool truncated = false;
};

// One game. Not thread-safe.
class Episode {
 public:
  // Starts a game. Fails as Match::Start does, and also if the game is over
  // before its first move.
  static absl::StatusOr<Episode> Start(const Setup& setup, uint64_t seed);

  const Game& game() const { return match_.game(); }

  // Plays one move. The game must not be over.
  Feedback Step(Direction move, double discount);

 private:
  explicit Episode(Match match) : match_(std::move(match)) {}

  Match match_;
};

// Returns the seed of game number `index` in the endless series that `seed`
// names. These spread over all 64 bits, so they do not meet the seeds of
// evaluations.
uint64_t SeriesSeed(uint64_t seed, uint64_t index);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ENV_EPISODE_H_
