// Converts between the messages of training.proto and the trainer's types.

#ifndef SNAKEPIT_SERVER_API_CONVERT_TRAINING_H_
#define SNAKEPIT_SERVER_API_CONVERT_TRAINING_H_

#include "absl/status/statusor.h"
#include "server/solo/env/spaces.h"
#include "server/solo/train/settings.h"
#include "server/solo/train/training_run.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit {

Rewards ReadRewards(const v1::Rewards& message, Rewards rewards = {});

// Returns checked settings, with defaults for the fields that are not set.
// Errors name the field at fault.
absl::StatusOr<TrainingSettings> ReadSettings(
    const v1::TrainingSettings& message);

void Write(const TrainingSettings& settings, v1::TrainingSettings* message);
void Write(const TrainingReport& report, v1::TrainingProgress* message);
void Write(const Spaces& spaces, v1::Spaces* message);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_TRAINING_H_
