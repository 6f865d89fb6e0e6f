#include "server/solo/train/trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/memory/memory.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// Steps that are gathered before the first update, so that it does not learn
// from one corner of one game. No replay_size is smaller.
constexpr size_t kWarmUpSteps = 1000;

absl::Status Diverged() {
  return absl::FailedPreconditionError(
      "training has diverged; try a lower learning_rate or discount");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Trainer>> Trainer::Create(
    const TrainingSettings& settings, std::optional<Model> resumed) {
  RETURN_IF_ERROR(CheckSettings(settings));
  const Grid grid = GridOf(settings.setup.rules);
  Model model = {.vision = settings.vision,
                 .width = grid.width(),
                 .height = grid.height(),
                 .games = resumed.has_value() ? resumed->games : 0,
                 .steps = resumed.has_value() ? resumed->steps : 0,
                 .settings = SettingsText(settings),
                 .network = {}};
  // A series apart from that of the games.
  Random random(SeriesSeed(~settings.seed, model.games));
  if (resumed.has_value()) {
    RETURN_IF_ERROR(CheckSameSettings(settings, resumed->settings));
    if (resumed->network.sizes != LayerSizes(settings)) {
      return absl::InvalidArgumentError(
          "the model is malformed: its layers do not fit its settings");
    }
    model.network = std::move(resumed->network);
  } else {
    model.network = RandomNetwork(LayerSizes(settings), random);
  }
  return absl::WrapUnique(new Trainer(settings, std::move(model), random));
}

Trainer::Trainer(TrainingSettings settings, Model model, Random random)
    : settings_(std::move(settings)),
      model_(std::move(model)),
      random_(random),
      learner_(model_.network,
               {.learning_rate = static_cast<float>(settings_.learning_rate),
                .updates_per_target = settings_.updates_per_target}),
      recent_(settings_.return_steps, model_.network.sizes.front()),
      replay_(settings_.vision, model_.network.sizes.front(),
              settings_.replay_size),
      observer_(settings_.vision, GridOf(settings_.setup.rules)),
      inputs_(model_.network.sizes.front()),
      next_inputs_(inputs_) {}

double Trainer::Exploration(uint64_t game) const {
  if (game >= settings_.exploration_games) return settings_.final_exploration;
  const double done = static_cast<double>(game) / settings_.exploration_games;
  return 1 - done * (1 - settings_.final_exploration);
}

absl::Status Trainer::Train(uint64_t last_game, ShouldPause should_pause) {
  while (games() < last_game) {
    if (!episode_.has_value()) {
      ASSIGN_OR_RETURN(
          episode_,
          Episode::Start(settings_.setup, SeriesSeed(settings_.seed, games())));
      observer_.Observe(episode_->game().position(), kPlayer, inputs_);
    }
    PlayStep();
    if (!std::isfinite(stretch_.loss)) return Diverged();
    if (episode_->game().is_over()) {
      const Score& score = episode_->game().score();
      ++model_.games;
      ++stretch_.games;
      stretch_.steps += score.steps;
      stretch_.apples += score.apples;
      stretch_.most_apples = std::max(stretch_.most_apples, score.apples);
      episode_.reset();
    }
    if (should_pause()) break;
  }
  return absl::OkStatus();
}

void Trainer::PlayStep() {
  const Position& position = episode_->game().position();
  const int action = ChooseAction();
  const Feedback feedback =
      episode_->Step(DirectionOfAction(position.player().heading(), action),
                     settings_.discount, settings_.rewards);
  double reward = feedback.reward;
  if (settings_.shaping) {
    reward += feedback.shaping;
    // The learner looks past a limit as if the game went on, so there the last
    // position keeps its potential.
    if (feedback.truncated) reward += settings_.discount * Potential(position);
  }
  observer_.Observe(position, kPlayer, next_inputs_);
  const ActionResult result = {
      .reward = static_cast<float>(reward),
      .discount =
          static_cast<float>(feedback.terminated ? 0 : settings_.discount),
      .action = static_cast<uint8_t>(action)};
  recent_.Add(inputs_, result, next_inputs_, episode_->game().is_over(),
              replay_);
  inputs_.swap(next_inputs_);

  if (++model_.steps % settings_.steps_per_update == 0 &&
      replay_.size() >= kWarmUpSteps) {
    replay_.Sample(settings_.batch_size, random_, batch_);
    stretch_.loss += learner_.Update(batch_);
    ++stretch_.updates;
  }
}

int Trainer::ChooseAction() {
  if (random_.Below(1 << 30) * 0x1p-30 < Exploration(games()))
    return random_.Below(kActionCount);
  const std::span<const float> values =
      inference_.Run(learner_.online(), inputs_);
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

absl::StatusOr<Model> Trainer::Checkpoint() const {
  Model model = model_;
  model.network = learner_.average();
  if (!std::ranges::all_of(model.network.parameters,
                           [](float value) { return std::isfinite(value); })) {
    return Diverged();
  }
  return model;
}

}  // namespace snakepit
