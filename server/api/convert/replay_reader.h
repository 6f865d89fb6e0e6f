// Reads a replay that arrives as a stream of messages, and has a ReplayChecker
// check it within the limits of the call.

#ifndef SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_
#define SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_

#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/api/convert/game.h"
#include "server/play/replay_checker.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// As ReadRules, for a game whose moves are known. So any revision of the
// rival's bot will do, and even a bot that this server lacks.
absl::StatusOr<Setup> ReadRecordedRules(const v1::Rules& recorded);

// Not thread-safe.
class ReplayReader {
 public:
  explicit ReplayReader(CallContext call) : call_(std::move(call)) {}

  // Checks the next message, which is of any type with a `header` and a
  // `chunk`. The first message must have the header, and no other may.
  template <typename Request>
  absl::Status Push(const Request& request) {
    return Push(request.has_header() ? &request.header() : nullptr,
                request.chunk());
  }

  // Hands over the replay, once, after the last message. INVALID_ARGUMENT if
  // there was no header, or its score is not the one that the moves give.
  absl::StatusOr<CheckedReplay> Finish();

 private:
  absl::Status Push(const v1::ReplayHeader* header, const v1::MoveChunk& chunk);
  absl::Status Begin(const v1::ReplayHeader& header);

  const CallContext call_;
  std::optional<v1::Score> claimed_score_;
  std::optional<ReplayChecker> checker_;  // Set by the header.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_
