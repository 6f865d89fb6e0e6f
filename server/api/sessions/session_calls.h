// The calls of SessionService that end in one reply. sessions.proto says what
// each of them does.

#ifndef SNAKEPIT_SERVER_API_SESSIONS_SESSION_CALLS_H_
#define SNAKEPIT_SERVER_API_SESSIONS_SESSION_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/sessions.pb.h"

namespace snakepit {

// Describes `session` as it stood at `game`, which is one of its states.
void WriteSession(const Session& session, const Game& game,
                  v1::Session* message);

absl::StatusOr<Work> CreateSession(const CallContext& call,
                                   const v1::CreateSessionRequest& request,
                                   v1::CreateSessionResponse& response);
std::unique_ptr<Sink<v1::CreateSessionFromReplayRequest,
                     v1::CreateSessionFromReplayResponse>>
CreateSessionFromReplay(const CallContext& call);
absl::Status GetSession(const CallContext& call,
                        const v1::GetSessionRequest& request,
                        v1::GetSessionResponse& response);
absl::Status ListSessions(const CallContext& call,
                          const v1::ListSessionsRequest& request,
                          v1::ListSessionsResponse& response);
absl::StatusOr<Work> DeleteSession(const CallContext& call,
                                   const v1::DeleteSessionRequest& request,
                                   v1::DeleteSessionResponse& response);
absl::StatusOr<Work> SubmitMoves(const CallContext& call,
                                 const v1::SubmitMovesRequest& request,
                                 v1::SubmitMovesResponse& response);
absl::StatusOr<Work> RunBot(const CallContext& call,
                            const v1::RunBotRequest& request,
                            v1::RunBotResponse& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_SESSIONS_SESSION_CALLS_H_
