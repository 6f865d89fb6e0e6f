// TrainingService's calls for a client's own learner.

#ifndef SNAKEPIT_SERVER_API_TRAINING_ENVIRONMENT_STREAM_H_
#define SNAKEPIT_SERVER_API_TRAINING_ENVIRONMENT_STREAM_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit {

std::unique_ptr<
    Conversation<v1::VectorEnvironmentRequest, v1::VectorEnvironmentResponse>>
VectorEnvironment(const CallContext& call);

absl::StatusOr<Work> Observe(const CallContext& call,
                             const v1::ObserveRequest& request,
                             v1::ObserveResponse& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_TRAINING_ENVIRONMENT_STREAM_H_
