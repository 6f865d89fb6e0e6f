#include "client/cli/flags/training_flags.h"

#include "absl/strings/str_split.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

using Settings = v1::TrainingSettings;

absl::StatusOr<v1::Vision> ParseVision(absl::string_view text) {
  ASSIGN_OR_RETURN(auto word,
                   ParseChoice("--vision", text,
                               {"senses", "tail-senses", "board", "window"}));
  if (word == "window") return v1::VISION_WINDOW;
  if (word == "board") return v1::VISION_BOARD;
  return word == "senses" ? v1::VISION_SENSES : v1::VISION_TAIL_SENSES;
}

}  // namespace

void TrainingFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--method", "NAME",
        "q-learning (default), or ppo, which has other defaults", &method_},
       {"--vision", "KIND",
        "senses (default), tail-senses or board; for ppo, window", &vision_},
       numbers_.Make("--seed", "N",
                     "Decides the games and the first weights (default 1)"),
       {"--no-shaping", "", "Reward only apples and deaths", &no_shaping_},
       rewards_.Make("--apple-reward", "X", "For eating (default 10)", "apple"),
       rewards_.Make("--death-reward", "X", "For dying (default -10)", "death"),
       rewards_.Make("--step-reward", "X", "For every step (default 0)",
                     "step"),
       {"--hidden-sizes", "N,...", "The hidden layers (default 64,64)",
        &hidden_sizes_},
       numbers_.Make("--learning-rate", "X",
                     "Adam's step size (default 0.001)"),
       numbers_.Make("--discount", "X",
                     "The weight of the next step (default 0.99; board 0.9)"),
       numbers_.Make("--return-steps", "N",
                     "Rewards summed into one target (default 8; board 1)"),
       numbers_.Make("--batch-size", "N",
                     "Steps drawn for an update (default 32)"),
       numbers_.Make("--replay-size", "N",
                     "Steps kept to draw from (default 50000)"),
       numbers_.Make("--steps-per-update", "N",
                     "Steps played for an update (default 4)"),
       numbers_.Make(
           "--updates-per-target", "N",
           "Updates between copies to the target network (default 250)"),
       numbers_.Make(
           "--exploration-games", "N",
           "Games over which random moves die away (default 100; board 1000)"),
       numbers_.Make("--final-exploration", "X",
                     "The share of random moves after that (default 0.002; "
                     "board 0.05)")});
  rules_.AddTo(flags);
}

absl::StatusOr<Settings> TrainingFlags::Read() const {
  Settings settings;
  ASSIGN_OR_RETURN(auto rules, rules_.Read());
  *settings.mutable_rules() = rules;
  ASSIGN_OR_RETURN(auto method,
                   ParseChoice("--method", method_.value_or("q-learning"),
                               {"q-learning", "ppo"}));
  if (method == "ppo") settings.set_method(v1::TRAINING_METHOD_PPO);
  if (vision_.has_value()) {
    ASSIGN_OR_RETURN(auto vision, ParseVision(*vision_));
    settings.set_vision(vision);
  }
  if (no_shaping_) settings.set_shaping(false);
  if (hidden_sizes_.has_value()) {
    for (const absl::string_view size : absl::StrSplit(*hidden_sizes_, ',')) {
      ASSIGN_OR_RETURN(const auto units, ParseNumber("one of --hidden-sizes",
                                                     size, 0, UINT32_MAX));
      settings.add_hidden_sizes(units);
    }
  }
  RETURN_IF_ERROR(numbers_.SetIn(settings));
  RETURN_IF_ERROR(rewards_.SetIn(*settings.mutable_rewards()));
  return settings;
}

}  // namespace snakepit::cli
