// A game as reinforcement learning sees it. The trainer and the clients of the
// vector environment both learn from this.

#ifndef SNAKEPIT_SERVER_SOLO_ENV_EPISODE_H_
#define SNAKEPIT_SERVER_SOLO_ENV_EPISODE_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "server/solo/play/match.h"

namespace snakepit {

inline constexpr double kDefaultDiscount = 0.99;

// A step gets the sum of those that apply to it.
struct Rewards {
  double apple = 10;
  double death = -10;
  double step = 0;  // Every step.
  double fill = 0;
  double starve = 0;

  bool operator==(const Rewards&) const = default;
};

// Refuses rewards whose sum would not fit a float.
absl::Status CheckRewards(const Rewards& rewards);

// Returns minus the distance from the player's head to the nearest apple.
double Potential(const Position& position);

// What a learner is told about one step.
struct Feedback {
  // By the Rewards.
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

  // Does the same in place, which is quicker. `layout` is LayOut(setup.rules).
  absl::Status Restart(const Setup& setup, const Position& layout,
                       uint64_t seed);

  const Game& game() const { return match_.game(); }

  // Goes back to an earlier state of the game.
  absl::Status Rewind(const Setup& setup, const Game& earlier) {
    match_.Rewind(earlier);
    return match_.ReseatRival(setup);
  }

  // Plays one move. The game must not be over. Without a discount, the shaping
  // is left at 0, which is quicker.
  Feedback Step(Direction move, std::optional<double> discount,
                const Rewards& rewards = {});

 private:
  explicit Episode(Match match) : match_(std::move(match)) {}

  Match match_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_ENV_EPISODE_H_
