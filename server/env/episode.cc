#include "server/env/episode.h"

#include <cstdlib>

#include "server/base/status_macros.h"
#include "server/nn/vision.h"

namespace snakepit {

double Potential(const Position& position) {
  const Point apple = OffsetToApple(position, kPlayer);
  return -(std::abs(apple.x) + std::abs(apple.y));
}

absl::StatusOr<Episode> Episode::Start(const Setup& setup, uint64_t seed) {
  ASSIGN_OR_RETURN(Match match, Match::Start(setup, seed, {}));
  if (match.game().is_over()) {
    return absl::InvalidArgumentError(
        "under these rules the game is over before its first move");
  }
  return Episode(std::move(match));
}

Feedback Episode::Step(Direction move, double discount) {
  const double potential = Potential(game().position());
  const uint64_t apples = game().score().apples;
  match_.PlayMoves({&move, 1}, [] { return false; });

  const Score& score = game().score();
  Feedback feedback;
  if (score.apples > apples) feedback.reward = kAppleReward;
  if (game().steps_moved() < score.steps) feedback.reward = kDeathReward;
  feedback.shaping =
      (game().is_over() ? 0 : discount * Potential(game().position())) -
      potential;
  feedback.truncated = score.outcome == Outcome::kStarved ||
                       score.outcome == Outcome::kStepLimit;
  feedback.terminated = game().is_over() && !feedback.truncated;
  return feedback;
}

uint64_t SeriesSeed(uint64_t seed, uint64_t index) {
  constexpr uint64_t kTag = 0x736572696573;  // "series"
  return Random(Random(seed ^ kTag).Next() + index).Next();
}

}  // namespace snakepit
