// The calls of BotService, which ask about the built-in bots. bots.proto
// documents their messages and errors.

#ifndef SNAKEPIT_SERVER_API_BOTS_BOT_CALLS_H_
#define SNAKEPIT_SERVER_API_BOTS_BOT_CALLS_H_

#include "server/api/call.h"
#include "snakepit/v1/bots.pb.h"

namespace snakepit {

void DescribeBot(const BotListing& bot, const Limits& limits,
                 v1::BotDescription* message);

// Gives a page of the catalog.
absl::Status ListBots(const CallContext& call,
                      const v1::ListBotsRequest& request,
                      v1::ListBotsResponse& response);

// Gives the move that a bot would make in a position.
absl::StatusOr<Work> SuggestMove(const CallContext& call,
                                 const v1::SuggestMoveRequest& request,
                                 v1::SuggestMoveResponse& response);

// Gives a loop that visits every cell of a board.
absl::StatusOr<Work> GetLoop(const CallContext& call,
                             const v1::GetLoopRequest& request,
                             v1::GetLoopResponse& response);

// Counts the loops that visit every cell of a small board.
absl::StatusOr<Work> CountLoops(const CallContext& call,
                                const v1::CountLoopsRequest& request,
                                v1::CountLoopsResponse& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BOTS_BOT_CALLS_H_
