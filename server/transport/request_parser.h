// Parses a client's message within the limits on memory and time. Parsed, a
// message can be a hundred times its size on the wire, so this works out the
// memory of each piece from its bytes, and reserves that before parsing it.

#ifndef SNAKEPIT_SERVER_TRANSPORT_REQUEST_PARSER_H_
#define SNAKEPIT_SERVER_TRANSPORT_REQUEST_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/message.h"
#include "server/api/call.h"

namespace snakepit {

// A message that takes no more memory than this reserves none, so that a server
// with no memory left can still be asked to delete a session. The limits on
// calls and streams bound how many there are.
inline constexpr size_t kUncountedMessageBytes = size_t{32} << 10;

// Holds one message, and its memory until it is destroyed. Not thread-safe.
class RequestParser {
 public:
  // `bytes` should be a message of the type of `prototype`. An error is kept
  // for Parse to return.
  RequestParser(const CallContext& call,
                const google::protobuf::Message& prototype,
                std::optional<std::string> bytes);

  // Returns whether Parse would take too long for a thread of the transport.
  bool is_large() const;

  // Parses on. INVALID_ARGUMENT if the bytes are not such a message, and
  // RESOURCE_EXHAUSTED if it, or a model in it, is over a limit.
  absl::StatusOr<Progress> Parse(ShouldPause should_pause);

  // It is whole once Parse is done.
  const google::protobuf::Message& message() const { return *message_; }

 private:
  // A message, or one within it, whose bytes end at `end`.
  struct OpenMessage {
    google::protobuf::Message* message;
    size_t end;
  };

  absl::Status Receive(std::string bytes);
  absl::Status ParsePiece();
  absl::Status Reserve(uint64_t bytes);
  absl::Status Malformed() const;

  const Limits& limits_;
  Lease memory_;
  google::protobuf::Arena arena_;
  google::protobuf::Message* const message_;
  absl::Status arrival_;
  std::string bytes_;
  size_t next_byte_ = 0;
  uint64_t parsed_bytes_ = 0;      // The memory of what is parsed so far.
  std::vector<OpenMessage> open_;  // The innermost is last.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRANSPORT_REQUEST_PARSER_H_
