// EvaluationService.Play.

#ifndef SNAKEPIT_SERVER_API_EVALUATION_PLAY_STREAM_H_
#define SNAKEPIT_SERVER_API_EVALUATION_PLAY_STREAM_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

std::unique_ptr<Conversation<v1::PlayRequest, v1::PlayResponse>> Play(
    const CallContext& call);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_EVALUATION_PLAY_STREAM_H_
