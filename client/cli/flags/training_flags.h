// The flags that say what a training learns.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_TRAINING_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_TRAINING_FLAGS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/rules_flags.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit::cli {

// The server checks the ranges of the values, and supplies the defaults.
class TrainingFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  absl::StatusOr<v1::TrainingSettings> Read() const;

 private:
  FlagText vision_;
  FlagText seed_;
  bool no_shaping_ = false;
  FlagText hidden_sizes_;
  FlagText learning_rate_;
  FlagText discount_;
  FlagText return_steps_;
  FlagText batch_size_;
  FlagText replay_size_;
  FlagText steps_per_update_;
  FlagText updates_per_target_;
  FlagText exploration_games_;
  FlagText final_exploration_;
  RulesFlags rules_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_TRAINING_FLAGS_H_
