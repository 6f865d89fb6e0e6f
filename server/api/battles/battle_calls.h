// The calls of BattleService. battles.proto documents their messages.

#ifndef SNAKEPIT_SERVER_API_BATTLES_BATTLE_CALLS_H_
#define SNAKEPIT_SERVER_API_BATTLES_BATTLE_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/battles.pb.h"

namespace snakepit {

absl::Status ListBattleBots(const CallContext& call,
                            const v1::ListBattleBotsRequest& request,
                            v1::ListBattleBotsResponse& response);

// Plays built-in bots against each other, and streams the results.
SourceOr<v1::RunBattlesResponse> RunBattles(
    const CallContext& call, const v1::RunBattlesRequest& request,
    const Waker& waker);

// Does the same with some bots in the client, and asks it for their moves.
std::unique_ptr<Conversation<v1::PlayBattlesRequest, v1::PlayBattlesResponse>>
PlayBattles(const CallContext& call);

std::unique_ptr<Sink<v1::SummarizeBattlesRequest, v1::SummarizeBattlesResponse>>
SummarizeBattles(const CallContext& call);

std::unique_ptr<Sink<v1::ImportBattleRequest, v1::ImportBattleResponse>>
ImportBattle(const CallContext& call);

std::unique_ptr<Sink<v1::CompareBattlesRequest, v1::CompareBattlesResponse>>
CompareBattles(const CallContext& call);

// Checks a replay on the worker pool, and then streams its positions.
SourceOr<v1::TraceBattleResponse> TraceBattle(
    const CallContext& call, const v1::TraceBattleRequest& request,
    const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BATTLES_BATTLE_CALLS_H_
