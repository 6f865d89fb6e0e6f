// EvaluationService.Play.

#ifndef SNAKEPIT_SERVER_RPC_PLAY_STREAM_H_
#define SNAKEPIT_SERVER_RPC_PLAY_STREAM_H_

#include <memory>

#include "server/rpc/call.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

std::unique_ptr<Conversation<v1::PlayRequest, v1::PlayResponse>> Play(
    const Backend& backend);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RPC_PLAY_STREAM_H_
