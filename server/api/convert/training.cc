#include "server/api/convert/training.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/api/convert/enums.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {

namespace {

// Those of its fields that only Q-learning has are numbered in a row.
absl::Status CheckNoQSettings(const v1::TrainingSettings& message) {
  for (int number = v1::TrainingSettings::kReplaySizeFieldNumber;
       number <= v1::TrainingSettings::kReturnStepsFieldNumber; ++number) {
    const auto* const field =
        v1::TrainingSettings::descriptor()->FindFieldByNumber(number);
    if (v1::TrainingSettings::GetReflection()->HasField(message, field)) {
      return absl::InvalidArgumentError(absl::StrCat(
          field->name(), " is a setting of Q-learning, but the method is ppo"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

Rewards ReadRewards(const v1::Rewards& message, Rewards rewards) {
  rewards.step = message.step();
  rewards.fill = message.fill();
  rewards.starve = message.starve();
  if (message.has_apple()) rewards.apple = message.apple();
  if (message.has_death()) rewards.death = message.death();
  return rewards;
}

absl::StatusOr<TrainingSettings> ReadSettings(
    const v1::TrainingSettings& message) {
  RETURN_IF_ERROR(
      CheckRange("method", message.method(), 0, v1::TrainingMethod_MAX));
  const bool is_ppo = message.method() == v1::TRAINING_METHOD_PPO;
  ASSIGN_OR_RETURN(Vision vision, ReadVision(message.vision()));
  if (is_ppo) {
    RETURN_IF_ERROR(CheckNoQSettings(message));
    if (message.vision() == v1::VISION_UNSPECIFIED) vision = Vision::kWindow;
  }
  TrainingSettings settings = DefaultSettings(vision);
  settings.method = is_ppo ? Method::kPpo : Method::kQLearning;
  ASSIGN_OR_RETURN(settings.setup, ReadRules(message.rules()));
  if (message.has_seed()) settings.seed = message.seed();
  if (message.has_shaping()) settings.shaping = message.shaping();
  settings.rewards = ReadRewards(message.rewards(), settings.rewards);
  if (!message.hidden_sizes().empty()) {
    settings.hidden_sizes.assign(message.hidden_sizes().begin(),
                                 message.hidden_sizes().end());
  }
  if (message.has_learning_rate())
    settings.learning_rate = message.learning_rate();
  if (message.has_discount()) settings.discount = message.discount();
  if (message.has_return_steps())
    settings.return_steps = message.return_steps();
  if (message.has_batch_size()) settings.batch_size = message.batch_size();
  if (message.has_replay_size()) settings.replay_size = message.replay_size();
  if (message.has_steps_per_update())
    settings.steps_per_update = message.steps_per_update();
  if (message.has_updates_per_target())
    settings.updates_per_target = message.updates_per_target();
  if (message.has_exploration_games())
    settings.exploration_games = message.exploration_games();
  if (message.has_final_exploration())
    settings.final_exploration = message.final_exploration();
  RETURN_IF_ERROR(CheckSettings(settings));
  return settings;
}

void Write(const TrainingSettings& settings, v1::TrainingSettings* message) {
  Write(settings.setup, message->mutable_rules());
  message->set_vision(ToProto(settings.vision));
  message->set_seed(settings.seed);
  message->set_shaping(settings.shaping);
  v1::Rewards* const rewards = message->mutable_rewards();
  rewards->set_apple(settings.rewards.apple);
  rewards->set_death(settings.rewards.death);
  rewards->set_step(settings.rewards.step);
  rewards->set_fill(settings.rewards.fill);
  rewards->set_starve(settings.rewards.starve);
  for (const uint32_t size : settings.hidden_sizes)
    message->add_hidden_sizes(size);
  message->set_learning_rate(settings.learning_rate);
  message->set_discount(settings.discount);
  message->set_batch_size(settings.batch_size);
  message->set_method(static_cast<v1::TrainingMethod>(settings.method));
  if (settings.method == Method::kPpo) return;
  message->set_return_steps(settings.return_steps);
  message->set_replay_size(settings.replay_size);
  message->set_steps_per_update(settings.steps_per_update);
  message->set_updates_per_target(settings.updates_per_target);
  message->set_exploration_games(settings.exploration_games);
  message->set_final_exploration(settings.final_exploration);
}

void Write(const TrainingReport& report, v1::TrainingProgress* message) {
  const Stretch& recent = report.recent;
  const auto games = static_cast<double>(std::max<uint64_t>(recent.games, 1));
  message->set_games(report.games);
  message->set_steps(report.steps);
  message->set_recent_games(recent.games);
  message->set_mean_apples(static_cast<double>(recent.apples) / games);
  message->set_max_apples(recent.most_apples);
  message->set_mean_steps(static_cast<double>(recent.steps) / games);
  if (recent.updates > 0)
    message->set_mean_loss(recent.loss / static_cast<double>(recent.updates));
  message->set_exploration(report.exploration);
  message->set_filled(static_cast<double>(recent.filled_games) / games);
  message->set_done(report.done);
}

void Write(const Spaces& spaces, v1::Spaces* message) {
  message->set_observation_size(spaces.observation_size());
  message->set_observation_type(spaces.packs_bytes()
                                    ? v1::OBSERVATION_TYPE_UINT8
                                    : v1::OBSERVATION_TYPE_FLOAT32);
  message->set_action_count(spaces.action_count());
  for (const int side : spaces.shape()) message->add_observation_shape(side);
  message->set_observation_max(spaces.max_value());
}

}  // namespace snakepit
