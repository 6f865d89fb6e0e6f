// Q-learning with experience replay, one game after another.

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/base/status_macros.h"
#include "server/solo/train/learner.h"
#include "server/solo/train/recent_steps.h"
#include "server/solo/train/replay_buffer.h"
#include "server/solo/train/trainer.h"

namespace snakepit {
namespace {

// Steps that are gathered before the first update, so that it does not learn
// from one corner of one game. No replay_size is smaller.
constexpr size_t kWarmUpSteps = 1000;

class QTrainer final : public Trainer {
 public:
  QTrainer(const TrainingSettings& settings, Model model, Random random)
      : Trainer(settings, std::move(model), random),
        learner_(first_network(),
                 {.learning_rate = static_cast<float>(settings.learning_rate),
                  .updates_per_target = settings.updates_per_target}),
        inputs_(first_network().sizes.front()),
        next_inputs_(inputs_),
        recent_(settings.return_steps, first_network().sizes.front()),
        replay_(settings.vision, first_network().sizes.front(),
                settings.replay_size),
        observer_(settings.vision, GridOf(settings.setup.rules)) {}

  double Exploration() const override { return exploration_; }

 private:
  // Plays one step. It does not depend on how many are to follow.
  absl::Status Learn(double /*done*/) override {
    if (!episode_.has_value()) {
      RETURN_IF_ERROR(StartGame());
    }
    PlayStep();
    if (episode_->game().is_over()) {
      CountGame(episode_->game().score());
      episode_.reset();
    }
    return absl::OkStatus();
  }

  const Network& NetworkToSave() const override { return learner_.average(); }

  absl::Status StartGame() {
    ASSIGN_OR_RETURN(
        episode_,
        Episode::Start(settings().setup, SeriesSeed(settings().seed, games())));
    observer_.Observe(episode_->game().position(), kPlayer, inputs_);
    exploration_ = settings().final_exploration;
    if (games() < settings().exploration_games) {
      const double done =
          static_cast<double>(games()) / settings().exploration_games;
      exploration_ = 1 - done * (1 - exploration_);
    }
    return absl::OkStatus();
  }

  void PlayStep() {
    const Position& position = episode_->game().position();
    const double discount = settings().discount;
    const int action = ChooseAction();
    const Feedback feedback =
        episode_->Step(DirectionOfAction(position.player().heading(), action),
                       discount, settings().rewards);
    double reward = feedback.reward;
    if (settings().shaping) {
      reward += feedback.shaping;
      // The learner looks past a limit as if the game went on, so there the
      // last position keeps its potential.
      if (feedback.truncated) reward += discount * Potential(position);
    }
    observer_.Observe(position, kPlayer, next_inputs_);
    const ActionResult result = {
        .reward = static_cast<float>(reward),
        .discount = static_cast<float>(feedback.terminated ? 0 : discount),
        .action = static_cast<uint8_t>(action)};
    recent_.Add(inputs_, result, next_inputs_, episode_->game().is_over(),
                replay_);
    inputs_.swap(next_inputs_);

    CountSteps(1);
    if (steps() % settings().steps_per_update == 0 &&
        replay_.size() >= kWarmUpSteps) {
      replay_.Sample(settings().batch_size, random(), batch_);
      CountUpdate(learner_.Update(batch_));
    }
  }

  int ChooseAction() {
    if (random().Below(1 << 30) * 0x1p-30 < exploration_)
      return random().Below(kActionCount);
    const std::span<const float> values =
        inference_.Run(learner_.online(), inputs_);
    return static_cast<int>(std::ranges::max_element(values) - values.begin());
  }

  Learner learner_;
  std::vector<float> inputs_;
  std::vector<float> next_inputs_;
  RecentSteps recent_;
  ReplayBuffer replay_;
  Batch batch_;
  Observer observer_;
  Inference inference_;
  std::optional<Episode> episode_;
  double exploration_ = 1;
};

}  // namespace

std::unique_ptr<Trainer> MakeQTrainer(const TrainingSettings& settings,
                                      Model model, Random random) {
  return std::make_unique<QTrainer>(settings, std::move(model), random);
}

}  // namespace snakepit
