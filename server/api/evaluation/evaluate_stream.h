// EvaluationService.Evaluate.

#ifndef SNAKEPIT_SERVER_API_EVALUATION_EVALUATE_STREAM_H_
#define SNAKEPIT_SERVER_API_EVALUATION_EVALUATE_STREAM_H_

#include "server/api/call.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

SourceOr<v1::EvaluateResponse> Evaluate(const CallContext& call,
                                        const v1::EvaluateRequest& request,
                                        const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_EVALUATION_EVALUATE_STREAM_H_
