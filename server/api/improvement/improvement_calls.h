// The calls of ImprovementService. improvement.proto documents their messages.

#ifndef SNAKEPIT_SERVER_API_IMPROVEMENT_IMPROVEMENT_CALLS_H_
#define SNAKEPIT_SERVER_API_IMPROVEMENT_IMPROVEMENT_CALLS_H_

#include "server/api/call.h"
#include "snakepit/v1/improvement.pb.h"

namespace snakepit {

absl::StatusOr<Work> TestBot(const CallContext& call,
                             const v1::TestBotRequest& request,
                             v1::TestBotResponse& response);

absl::StatusOr<Work> Tune(const CallContext& call,
                          const v1::TuneRequest& request,
                          v1::TuneResponse& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_IMPROVEMENT_IMPROVEMENT_CALLS_H_
