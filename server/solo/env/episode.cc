#include "server/solo/env/episode.h"

#include <cmath>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/solo/nn/vision.h"

namespace snakepit {
namespace {

absl::Status CheckHasAMove(const Game& game) {
  if (!game.is_over()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "under these rules the game is over before its first move");
}

}  // namespace

absl::Status CheckRewards(const Rewards& rewards) {
  for (const double reward : {rewards.apple, rewards.death, rewards.step,
                              rewards.fill, rewards.starve}) {
    if (!(std::abs(reward) <= 1e30)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "one of rewards is ", reward, ", but must be from -1e30 to 1e30"));
    }
  }
  return absl::OkStatus();
}

double Potential(const Position& position) {
  const Point apple = OffsetToApple(position, kPlayer);
  return -(std::abs(apple.x) + std::abs(apple.y));
}

absl::StatusOr<Episode> Episode::Start(const Setup& setup, uint64_t seed) {
  ASSIGN_OR_RETURN(Match match, Match::Start(setup, seed, {}));
  RETURN_IF_ERROR(CheckHasAMove(match.game()));
  return Episode(std::move(match));
}

absl::Status Episode::Restart(const Setup& setup, const Position& layout,
                              uint64_t seed) {
  RETURN_IF_ERROR(match_.Restart(setup, layout, seed));
  return CheckHasAMove(game());
}

Feedback Episode::Step(Direction move, std::optional<double> discount,
                       const Rewards& rewards) {
  const double potential =
      discount.has_value() ? Potential(game().position()) : 0;
  const uint64_t apples = game().score().apples;
  match_.PlayMove(move);

  const Score& score = game().score();
  Feedback feedback = {.reward = rewards.step};
  if (score.apples > apples) feedback.reward += rewards.apple;
  if (discount.has_value()) {
    feedback.shaping =
        (game().is_over() ? 0 : *discount * Potential(game().position())) -
        potential;
  }
  if (!game().is_over()) return feedback;
  if (game().steps_moved() < score.steps) feedback.reward += rewards.death;
  if (score.outcome == Outcome::kFilled) feedback.reward += rewards.fill;
  if (score.outcome == Outcome::kStarved) feedback.reward += rewards.starve;
  feedback.truncated = score.outcome == Outcome::kStarved ||
                       score.outcome == Outcome::kStepLimit;
  feedback.terminated = !feedback.truncated;
  return feedback;
}

}  // namespace snakepit
