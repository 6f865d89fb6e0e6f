// The calls of EvaluationService, which play runs of games. evaluation.proto
// documents their messages and errors.

#ifndef SNAKEPIT_SERVER_API_EVALUATION_EVALUATION_CALLS_H_
#define SNAKEPIT_SERVER_API_EVALUATION_EVALUATION_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

// Plays a built-in bot's games, and streams the results.
SourceOr<v1::EvaluateResponse> Evaluate(const CallContext& call,
                                        const v1::EvaluateRequest& request,
                                        const Waker& waker);

// Plays the games of bots that run in the client, and asks it for their moves.
std::unique_ptr<Conversation<v1::PlayRequest, v1::PlayResponse>> Play(
    const CallContext& call);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_EVALUATION_EVALUATION_CALLS_H_
