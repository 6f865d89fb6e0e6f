// The two halves of a running call. A Wire moves its messages, and each
// transport has its own. A Driver runs one shape of api/call.h, and is the same
// on every transport. Nothing here blocks.

#ifndef SNAKEPIT_SERVER_TRANSPORT_DRIVER_H_
#define SNAKEPIT_SERVER_TRANSPORT_DRIVER_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "server/api/call.h"
#include "server/api/gate.h"
#include "server/transport/request_parser.h"

namespace snakepit {

class Driver;

// Any thread may call it, with at most one read and one write under way. Each
// of those is answered, also when the client has left.
class Wire : public std::enable_shared_from_this<Wire> {
 public:
  virtual ~Wire() = default;

  // The two keep each other alive until Release.
  void Run(std::shared_ptr<Driver> driver, std::unique_ptr<Ticket> ticket);
  // For the transport to call, once it has nothing left to do after Finish.
  void Release();

  // Is answered by Driver::OnRead, perhaps at once.
  virtual void Read() = 0;
  // Keeps the bytes of a response, whose ByteSizeLong() has just given `size`.
  virtual void Encode(const google::protobuf::Message& response,
                      size_t size) = 0;
  // Sends those, and is answered by Driver::OnWritten.
  virtual void Write() = 0;
  // Ends the call. If it has succeeded, bytes that are still kept go first.
  virtual void Finish(const absl::Status& status) = 0;
  // Returns why the call must stop, or else OK.
  virtual absl::Status interruption() const = 0;
  // Calls `ring` on another thread, unless the call has ended by then.
  virtual void SetAlarm(std::chrono::nanoseconds delay,
                        std::function<void()> ring) = 0;

 protected:
  std::shared_ptr<Driver> driver_;
};

class Driver : public std::enable_shared_from_this<Driver> {
 public:
  explicit Driver(const google::protobuf::Message& request_type)
      : request_type_(request_type) {}
  virtual ~Driver() = default;

  // A request in Protobuf's binary form, or nothing after the last.
  virtual void OnRead(std::optional<std::string> bytes) = 0;
  virtual void OnWritten(bool /*ok*/) {}
  virtual void OnCancel() {}

 protected:
  // What to do with a response that does not fit in the limits on memory.
  enum class IfTooLarge : uint8_t {
    kRefuse,
    // For a call that has reserved memory for its work, or has changed
    // something.
    kSendAnyway,
  };

  const CallContext& call() const { return ticket_->context(); }

  // Sets `request_`. An error, such as that none came, is kept for its Parse.
  void Receive(std::optional<std::string> bytes);
  template <typename Request>
  const Request& request() const {
    return static_cast<const Request&>(request_->message());
  }

  // Gives the wire a response, and counts its bytes in `response_memory_`.
  absl::Status Hold(const google::protobuf::Message& response,
                    IfTooLarge if_too_large);

  // Records how the call ends, and returns the status for Wire::Finish.
  absl::Status Record(const absl::Status& status);

  // Runs `step` on `queue` until it returns kDone. The driver lives that long.
  void Post(WorkerPool::Share& queue, WorkerPool::Task step);

  // Returns a function that calls `action` only while the driver lives.
  std::function<void()> IfAlive(std::function<void()> action);

  std::shared_ptr<Wire> wire_;
  std::unique_ptr<Ticket> ticket_;
  std::optional<RequestParser> request_;
  Lease response_memory_;

 private:
  friend class Wire;

  // Is called first, if the call is admitted. It must ask for a request.
  virtual void Begin() { wire_->Read(); }
  // Is called last, to let go of what the call's code holds.
  virtual void Drop() {}

  const google::protobuf::Message& request_type_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRANSPORT_DRIVER_H_
