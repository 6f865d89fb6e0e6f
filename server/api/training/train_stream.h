// TrainingService's own training.

#ifndef SNAKEPIT_SERVER_API_TRAINING_TRAIN_STREAM_H_
#define SNAKEPIT_SERVER_API_TRAINING_TRAIN_STREAM_H_

#include "server/api/call.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit {

absl::StatusOr<Work> PlanTraining(const CallContext& call,
                                  const v1::PlanTrainingRequest& request,
                                  v1::PlanTrainingResponse& response);

SourceOr<v1::TrainResponse> Train(const CallContext& call,
                                  const v1::TrainRequest& request,
                                  const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_TRAINING_TRAIN_STREAM_H_
