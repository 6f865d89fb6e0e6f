#include "server/solo/train/ppo_player.h"

#include <algorithm>
#include <cmath>

#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// It keeps a state of the game after every so many steps, and so many of them.
constexpr uint64_t kStepsBetweenStates = 16;
constexpr size_t kEarlierStates = 4;
// A snake that takes so many laps of the board for an apple is circling.
constexpr uint64_t kLapsToStarve = 3;

}  // namespace

std::array<float, kActionCount> Softmax(std::span<const float> outputs) {
  // Lower chances would be subnormal numbers, which are slow.
  constexpr float kLeastLogit = -30;
  const float most = std::ranges::max(outputs.first(kActionCount));
  std::array<float, kActionCount> chances;
  float sum = 0;
  for (int action = 0; action < kActionCount; ++action)
    sum += chances[action] =
        std::exp(std::max(outputs[action] - most, kLeastLogit));
  for (float& chance : chances) chance /= sum;
  return chances;
}

void PpoPlayer::Look(const Network& network, PpoStep& step) {
  if (!episode_.has_value()) status_ = StartGame();
  if (!status_.ok()) return;
  SeeWindow(episode_->game().position(), kPlayer, step.inputs);
  const std::span<const float> outputs = inference_.Run(network, step.inputs);
  chances_ = Softmax(outputs);
  step.value = kPpoValueScale * outputs.back();
}

void PpoPlayer::Move(const Rewards& rewards, PpoStep& step) {
  if (!status_.ok()) return;
  const float draw = static_cast<float>(random_.Below(1 << 24)) * 0x1p-24F;
  step.action = draw < chances_[0] ? 0 : draw < 1 - chances_[2] ? 1 : 2;
  step.chance = chances_[step.action];
  step.explores = step.chance < std::ranges::max(chances_);

  const Game& game = episode_->game();
  if (game.score().steps % kStepsBetweenStates == 0) {
    if (earlier_.size() == kEarlierStates) earlier_.erase(earlier_.begin());
    earlier_.push_back(game);
  }
  const Feedback feedback = episode_->Step(
      DirectionOfAction(game.position().player().heading(), step.action),
      settings_.shaping ? std::optional(settings_.discount) : std::nullopt,
      rewards);
  // Starving must cost as much as dying, or it would learn to circle.
  const bool starves =
      game.score().outcome == Outcome::kStarved ||
      game.steps_since_apple() >= kLapsToStarve * layout_.grid().area();
  step.reward = static_cast<float>(feedback.reward + feedback.shaping +
                                   (starves ? rewards.death : 0));
  // The game would have gone on, so its position keeps its value.
  if (feedback.truncated && !starves) step.reward += step.value;
  step.is_last = starves || game.is_over();
  ending_.reset();
  if (!step.is_last) return;
  if (!has_gone_back_) ending_ = game.score();
  status_ = GoOnAfterEnd();
}

absl::Status PpoPlayer::StartGame() {
  has_gone_back_ = false;
  earlier_.clear();
  if (episode_.has_value())
    return episode_->Restart(settings_.setup, layout_, random_.Next());
  ASSIGN_OR_RETURN(episode_, Episode::Start(settings_.setup, random_.Next()));
  return absl::OkStatus();
}

// A good network seldom crashes, and so has few crashes to learn from. Most of
// them are therefore played again, from a little before.
absl::Status PpoPlayer::GoOnAfterEnd() {
  const Game& game = episode_->game();
  const bool has_crashed = game.steps_moved() < game.score().steps;
  if (!has_crashed || earlier_.size() < 2 || random_.Below(3) == 0)
    return StartGame();
  has_gone_back_ = true;
  const auto state = earlier_.begin() + random_.Below(std::ssize(earlier_) - 1);
  RETURN_IF_ERROR(episode_->Rewind(settings_.setup, *state));
  earlier_.erase(state, earlier_.end());
  return absl::OkStatus();
}

}  // namespace snakepit
