// Reads a replay that arrives as a stream of messages, and has a ReplayChecker
// check it within the limits of the call.

#ifndef SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_
#define SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/api/convert/game.h"
#include "server/solo/play/replay_checker.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// As ReadRules, for a game whose moves are known. So any revision of the
// rival's bot will do, and even a bot that this server lacks.
absl::StatusOr<Setup> ReadRecordedRules(const v1::Rules& recorded);

// Not thread-safe.
class ReplayReader {
 public:
  // Only a game that will be played on needs its rival's bot.
  enum class Purpose : uint8_t { kToLookAt, kToPlayOn };

  ReplayReader(CallContext call, Purpose purpose)
      : call_(std::move(call)),
        purpose_(purpose),
        memory_(call_.LeaseMemory()) {}

  // Takes the next message, which is of any type with a `header` and a
  // `chunk`. The first message must have the header, and no other may.
  template <typename Request>
  absl::Status Push(const Request& request) {
    return Push(request.has_header() ? &request.header() : nullptr,
                request.chunk());
  }

  // Checks the moves of that message. It must be done before the next call of
  // Push or Finish.
  absl::StatusOr<Progress> Digest(ShouldPause should_pause);

  // Hands over the replay, once, after the last message. INVALID_ARGUMENT if
  // there was no header, or its score is not the one that the moves give.
  absl::StatusOr<CheckedReplay> Finish();

 private:
  absl::Status Push(const v1::ReplayHeader* header, const v1::MoveChunk& chunk);
  absl::Status Begin(const v1::ReplayHeader& header);

  const CallContext call_;
  const Purpose purpose_;
  // The last message's moves, the parts of them that are unchecked, and their
  // memory.
  std::vector<Direction> player_;
  std::vector<Direction> rival_;
  std::span<const Direction> player_left_;
  std::span<const Direction> rival_left_;
  Lease memory_;
  std::optional<v1::Score> claimed_score_;
  std::optional<ReplayChecker> checker_;  // Set by the header.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_REPLAY_READER_H_
