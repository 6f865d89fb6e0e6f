// The calls of SessionService that stream their replies. sessions.proto says
// what each of them does.

#ifndef SNAKEPIT_SERVER_API_SESSIONS_SESSION_STREAMS_H_
#define SNAKEPIT_SERVER_API_SESSIONS_SESSION_STREAMS_H_

#include "server/api/call.h"
#include "snakepit/v1/sessions.pb.h"

namespace snakepit {

SourceOr<v1::WatchSessionResponse> WatchSession(
    const CallContext& call, const v1::WatchSessionRequest& request,
    const Waker& waker);
SourceOr<v1::GetReplayResponse> GetReplay(const CallContext& call,
                                          const v1::GetReplayRequest& request,
                                          const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_SESSIONS_SESSION_STREAMS_H_
