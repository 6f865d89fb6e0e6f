// The client's side of a Play call, in which the server asks bots of the user's
// own for their moves.

#ifndef SNAKEPIT_CLIENT_CPP_PLAY_H_
#define SNAKEPIT_CLIENT_CPP_PLAY_H_

#include <functional>
#include <vector>

#include "client/cpp/run_collector.h"
#include "snakepit/client.h"

namespace snakepit::client {

// An open call, without gRPC's headers. As in gRPC, one read and one write may
// be under way at a time.
struct PlayChannel {
  std::function<bool(v1::PlayResponse&)> read;
  std::function<bool(const v1::PlayRequest&)> write;
  std::function<void()> cancel;
  std::function<absl::Status()> finish;
};

// Answers the server's turns until the call ends, and returns how it ended.
// Each entrant's results go to the collector with the same index.
absl::Status PlayOver(const PlayChannel& channel,
                      const v1::EvaluateRequest& request,
                      const std::vector<Entrant>& entrants,
                      std::vector<RunCollector>& collectors,
                      const std::stop_token& stop);

// Does the same for a call that has begun, has one bot, and sends only turns.
// `on_failure` may be empty.
absl::Status AnswerTurns(
    const PlayChannel& channel, const CustomBot& bot, const v1::Rules& rules,
    const std::function<void(const BotFailure&)>& on_failure,
    const std::stop_token& stop);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_PLAY_H_
