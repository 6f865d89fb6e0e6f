// The calls of TrainingService, for the server's own learner and for a
// client's. training.proto documents their messages and errors.

#ifndef SNAKEPIT_SERVER_API_TRAINING_TRAINING_CALLS_H_
#define SNAKEPIT_SERVER_API_TRAINING_TRAINING_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit {

// Checks the settings of a training, and fills in their defaults.
absl::StatusOr<Work> PlanTraining(const CallContext& call,
                                  const v1::PlanTrainingRequest& request,
                                  v1::PlanTrainingResponse& response);

// Trains a model, and streams its progress and checkpoints.
SourceOr<v1::TrainResponse> Train(const CallContext& call,
                                  const v1::TrainRequest& request,
                                  const Waker& waker);

// Resets and steps a VectorEnv for the client.
std::unique_ptr<
    Conversation<v1::VectorEnvironmentRequest, v1::VectorEnvironmentResponse>>
VectorEnvironment(const CallContext& call);

// Gives what a learner would see in each of some positions.
absl::StatusOr<Work> Observe(const CallContext& call,
                             const v1::ObserveRequest& request,
                             v1::ObserveResponse& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_TRAINING_TRAINING_CALLS_H_
