#include "client/cli/flags/training_flags.h"

#include "absl/strings/str_split.h"
#include "client/cli/flags/flag_values.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

using Settings = v1::TrainingSettings;

absl::StatusOr<v1::Vision> ParseVision(absl::string_view text) {
  ASSIGN_OR_RETURN(auto word, ParseChoice("--vision", text,
                                          {"senses", "tail-senses", "board"}));
  if (word == "board") return v1::VISION_BOARD;
  return word == "senses" ? v1::VISION_SENSES : v1::VISION_TAIL_SENSES;
}

}  // namespace

void TrainingFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--vision", "KIND", "senses (default), tail-senses or board", &vision_},
       {"--seed", "N", "Decides the games and the first weights (default 1)",
        &seed_},
       {"--no-shaping", "", "Reward only apples and deaths", &no_shaping_},
       {"--hidden-sizes", "N,...", "The hidden layers (default 64,64)",
        &hidden_sizes_},
       {"--learning-rate", "X", "Adam's step size (default 0.001)",
        &learning_rate_},
       {"--discount", "X",
        "The weight of the next step (default 0.99; board 0.9)", &discount_},
       {"--return-steps", "N",
        "Rewards summed into one target (default 8; board 1)", &return_steps_},
       {"--batch-size", "N", "Steps drawn for an update (default 32)",
        &batch_size_},
       {"--replay-size", "N", "Steps kept to draw from (default 50000)",
        &replay_size_},
       {"--steps-per-update", "N", "Steps played for an update (default 4)",
        &steps_per_update_},
       {"--updates-per-target", "N",
        "Updates between copies to the target network (default 250)",
        &updates_per_target_},
       {"--exploration-games", "N",
        "Games over which random moves die away (default 100; board 1000)",
        &exploration_games_},
       {"--final-exploration", "X",
        "The share of random moves after that (default 0.002; board 0.05)",
        &final_exploration_}});
  rules_.AddTo(flags);
}

absl::StatusOr<Settings> TrainingFlags::Read() const {
  Settings settings;
  ASSIGN_OR_RETURN(auto rules, rules_.Read());
  *settings.mutable_rules() = rules;
  ASSIGN_OR_RETURN(auto vision, ParseVision(vision_.value_or("senses")));
  settings.set_vision(vision);
  settings.set_shaping(!no_shaping_);
  if (hidden_sizes_.has_value()) {
    for (const absl::string_view size : absl::StrSplit(*hidden_sizes_, ',')) {
      RETURN_IF_ERROR(SetNumber("one of --hidden-sizes", std::string(size),
                                settings, &Settings::add_hidden_sizes));
    }
  }
  for (const absl::Status& status : {
           SetNumber("--seed", seed_, settings, &Settings::set_seed),
           SetNumber("--learning-rate", learning_rate_, settings,
                     &Settings::set_learning_rate),
           SetNumber("--discount", discount_, settings,
                     &Settings::set_discount),
           SetNumber("--return-steps", return_steps_, settings,
                     &Settings::set_return_steps),
           SetNumber("--batch-size", batch_size_, settings,
                     &Settings::set_batch_size),
           SetNumber("--replay-size", replay_size_, settings,
                     &Settings::set_replay_size),
           SetNumber("--steps-per-update", steps_per_update_, settings,
                     &Settings::set_steps_per_update),
           SetNumber("--updates-per-target", updates_per_target_, settings,
                     &Settings::set_updates_per_target),
           SetNumber("--exploration-games", exploration_games_, settings,
                     &Settings::set_exploration_games),
           SetNumber("--final-exploration", final_exploration_, settings,
                     &Settings::set_final_exploration),
       }) {
    RETURN_IF_ERROR(status);
  }
  return settings;
}

}  // namespace snakepit::cli
