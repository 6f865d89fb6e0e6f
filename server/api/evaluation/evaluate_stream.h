// EvaluationService.Evaluate.

#ifndef SNAKEPIT_SERVER_RPC_EVALUATE_STREAM_H_
#define SNAKEPIT_SERVER_RPC_EVALUATE_STREAM_H_

#include "server/rpc/call.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

SourceOr<v1::EvaluateResponse> Evaluate(const Backend& backend,
                                        const v1::EvaluateRequest& request,
                                        const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RPC_EVALUATE_STREAM_H_
