// The calls of BotService.

#ifndef SNAKEPIT_SERVER_API_BOTS_BOT_CALLS_H_
#define SNAKEPIT_SERVER_API_BOTS_BOT_CALLS_H_

#include "server/api/call.h"
#include "snakepit/v1/bots.pb.h"

namespace snakepit {

// A position is checked as the start of a game, with errors in its own name.
absl::StatusOr<Position> ReadPosition(const v1::Position& message);

absl::Status ListBots(const CallContext& call,
                      const v1::ListBotsRequest& request,
                      v1::ListBotsResponse& response);
absl::StatusOr<Work> SuggestMove(const CallContext& call,
                                 const v1::SuggestMoveRequest& request,
                                 v1::SuggestMoveResponse& response);
absl::StatusOr<Work> GetLoop(const CallContext& call,
                             const v1::GetLoopRequest& request,
                             v1::GetLoopResponse& response);
absl::StatusOr<Work> CountLoops(const CallContext& call,
                                const v1::CountLoopsRequest& request,
                                v1::CountLoopsResponse& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BOTS_BOT_CALLS_H_
