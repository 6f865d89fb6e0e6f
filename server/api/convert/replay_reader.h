// Checks a streamed replay by playing it into a session.

#ifndef SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_
#define SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_

#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/api/convert/game.h"
#include "server/sessions/session.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// As ReadRules, for a game whose moves are known. So any revision of the
// rival's bot will do, and even a bot that this server lacks.
absl::StatusOr<Setup> ReadRecordedRules(const v1::Rules& recorded);

// Not thread-safe.
class ReplayReader {
 public:
  explicit ReplayReader(CallContext call) : call_(std::move(call)) {}

  // `request` is any message with a `header` and a `chunk`.
  template <typename Request>
  absl::Status Push(const Request& request) {
    return Push(request.has_header() ? &request.header() : nullptr,
                request.chunk());
  }

  // The session after the last move, which is in no store yet.
  absl::StatusOr<std::shared_ptr<Session>> End();

  // The game before the first move. Requires a successful Push.
  const Game& start() const { return *start_; }

 private:
  absl::Status Push(const v1::ReplayHeader* header, const v1::MoveChunk& chunk);
  absl::Status Begin(const v1::ReplayHeader& header);

  const CallContext call_;
  std::optional<v1::Score> claimed_;
  std::shared_ptr<Session> session_;
  std::shared_ptr<const Game> start_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_
