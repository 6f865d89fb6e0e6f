// The messages of a call, between gRPC's bytes and api/'s types. gRPC is asked
// for bytes, since it would parse a request before anyone could count its
// memory.

#ifndef SNAKEPIT_SERVER_GRPC_MESSAGES_H_
#define SNAKEPIT_SERVER_GRPC_MESSAGES_H_

#include <cstdint>
#include <optional>

#include "grpcpp/support/byte_buffer.h"
#include "server/api/call.h"
#include "server/base/status_macros.h"
#include "server/grpc/request_parser.h"

namespace snakepit {

// One request at a time, from its arrival until it is dropped. Not thread-safe.
template <typename Request>
class IncomingMessage {
 public:
  // Empties `buffer`. An error is kept for Parse to return.
  void Receive(const CallContext& call, grpc::ByteBuffer& buffer) {
    parser_.emplace(call, Request::default_instance(), buffer);
  }

  // Returns whether it must be parsed on the pool.
  bool is_large() const { return parser_->is_large(); }

  absl::StatusOr<Progress> Parse(ShouldPause should_pause) {
    return parser_->Parse(should_pause);
  }

  const Request& get() const {
    return static_cast<const Request&>(parser_->message());
  }

  // Frees the request. Call it before the call's ticket is given up.
  void Drop() { parser_.reset(); }

 private:
  std::optional<RequestParser> parser_;
};

// A response that waits for the client to read it. Not thread-safe.
class OutgoingMessage {
 public:
  // What to do with one that does not fit in the limits on memory.
  enum class IfTooLarge : uint8_t {
    kRefuse,
    // For a call that has reserved memory for its work, or has changed
    // something.
    kSendAnyway,
  };

  // Serializes `response` into `buffer`, and counts those bytes until Drop.
  absl::Status Hold(const CallContext& call,
                    const google::protobuf::Message& response,
                    IfTooLarge if_too_large, grpc::ByteBuffer& buffer) {
    const size_t size = response.ByteSizeLong();
    if (size > kUncountedMessageBytes) {
      memory_ = call.LeaseMemory();
      if (if_too_large == IfTooLarge::kSendAnyway) memory_.Force(size);
      RETURN_IF_ERROR(memory_.Resize(size));
    }
    grpc::Slice bytes(size);
    response.SerializeWithCachedSizesToArray(
        const_cast<uint8_t*>(bytes.begin()));
    grpc::ByteBuffer(&bytes, 1).Swap(&buffer);
    return absl::OkStatus();
  }

  void Drop(grpc::ByteBuffer& buffer) {
    buffer.Clear();
    memory_.Force(0);
  }

 private:
  Lease memory_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_MESSAGES_H_
