// The flags that say what a training learns.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_TRAINING_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_TRAINING_FLAGS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/rules_flags.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit::cli {

// The server checks the ranges of the values, and supplies the defaults.
class TrainingFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  absl::StatusOr<v1::TrainingSettings> Read() const;

 private:
  FlagText method_;
  FlagText vision_;
  NumberFlags numbers_;
  NumberFlags rewards_;
  bool no_shaping_ = false;
  FlagText hidden_sizes_;
  RulesFlags rules_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_TRAINING_FLAGS_H_
