// The shapes in which calls are written. None of them knows gRPC, whose
// headers are slow to compile; reactors.h connects them to it.

#ifndef SNAKEPIT_SERVER_API_CALL_H_
#define SNAKEPIT_SERVER_API_CALL_H_

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/access/accounts.h"
#include "server/play/match.h"
#include "server/runtime/limits.h"
#include "server/runtime/metrics.h"
#include "server/runtime/worker_pool.h"
#include "server/sessions/session_store.h"

namespace snakepit {

// What a call may use. All that it refers to outlives the call.
struct CallContext {
  const Limits& limits;
  SessionStore& sessions;
  Metrics& metrics;
  const std::atomic<bool>& is_draining;
  // The caller's own.
  std::string owner;
  WorkerPool::Share& pool;
  Quotas& quotas;

  // An empty lease, for one call or session.
  Lease LeaseMemory() const { return snakepit::LeaseMemory(quotas, limits); }

  absl::Status CheckNotDraining() const {
    return is_draining ? absl::UnavailableError("it is shutting down")
                       : absl::OkStatus();
  }
};

enum class Progress : uint8_t { kPaused, kDone };

// The part of a unary call that is too slow for a gRPC thread. It runs on the
// pool, again and again until it is done or fails, and is dropped if the call
// is cancelled. The request and the response outlive it.
using Work = std::function<absl::StatusOr<Progress>(ShouldPause)>;

// Work that is done in one go.
inline Work Once(std::function<absl::Status()> step) {
  return [step = std::move(step)](ShouldPause) -> absl::StatusOr<Progress> {
    if (absl::Status status = step(); !status.ok()) return status;
    return Progress::kDone;
  };
}

enum class Pulled : uint8_t { kMessage, kNothingYet, kEnd };

// Tells the stream to pull again. Safe from any thread, also after the call has
// ended, but not from inside Pull.
using Waker = std::function<void()>;

// The sending side of a stream. It is pulled only when the client has room for
// a message, never by two threads at once, and is destroyed when the call ends.
template <typename Response>
class Source {
 public:
  virtual ~Source() = default;
  // Must not block.
  virtual absl::StatusOr<Pulled> Pull(Response& response) = 0;
};

template <typename Response>
using SourceOr = absl::StatusOr<std::unique_ptr<Source<Response>>>;

// The receiving side of a stream. It runs on the pool, one message at a time.
template <typename Request, typename Response>
class Sink {
 public:
  virtual ~Sink() = default;
  virtual absl::Status Push(const Request& request) = 0;
  // Called again for as long as it pauses.
  virtual absl::StatusOr<Progress> End(Response& response,
                                       ShouldPause should_pause) = 0;
};

enum class Spoke : uint8_t {
  kMessage,  // The response is filled in.
  kNothing,  // Until more is heard, or the deadline passes.
  kPaused,   // In the middle of work; ask again.
  kEnd,
};

// Both sides of a stream. It runs on the pool, one call at a time. After
// anything that it hears, it is asked to speak until it has nothing to say.
template <typename Request, typename Response>
class Conversation {
 public:
  virtual ~Conversation() = default;
  // `request` is gone after the call. Slow work belongs in Speak.
  virtual absl::Status Hear(const Request& request) = 0;
  // The client will send no more, so Speak must come to its end.
  virtual void HearEnd() = 0;
  virtual absl::StatusOr<Spoke> Speak(Response& response,
                                      ShouldPause should_pause) = 0;

  // If nothing is heard until then, OnDeadline is called, and must move it.
  virtual std::optional<std::chrono::steady_clock::time_point> Deadline()
      const {
    return std::nullopt;
  }
  virtual void OnDeadline() {}
};

inline size_t PageSize(uint32_t requested) {
  return requested == 0 ? 100 : std::min<size_t>(requested, 1000);
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CALL_H_
