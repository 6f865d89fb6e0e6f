// The interfaces through which a call is served, one for each kind of RPC:
//
//   one request, one response    a function that returns a status, or Work
//   a stream of responses        Source
//   a stream of requests         Sink
//   streams in both directions   Conversation
//
// None of them knows a transport. server/transport drives them on any.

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
#include "server/runtime/limits.h"
#include "server/runtime/metrics.h"
#include "server/runtime/turn_clock.h"
#include "server/runtime/worker_pool.h"
#include "server/sessions/session_store.h"
#include "server/solo/play/match.h"

namespace snakepit {

namespace contests {
class Contests;
}  // namespace contests

// The owner that stands for all visitors of the web pages on a server with
// tokens. No token has it.
inline constexpr char kVisitors[] = "visitors";

// What a call may use. All that it refers to outlives the call.
struct CallContext {
  const Limits& limits;
  const Accounts& accounts;
  SessionStore& sessions;
  contests::Contests& contests;
  const DataFolder* data_folder;  // Null without --data-dir.
  Metrics& metrics;
  const std::atomic<bool>& is_draining;
  // Who is calling, and that caller's share of the workers and of the limits.
  std::string owner;
  std::string label;
  bool is_organizer;
  WorkerPool::Share& pool;
  Quotas& quotas;

  bool is_visitor() const { return owner == kVisitors; }

  // Returns an empty lease of memory, for one call or session.
  Lease LeaseMemory() const { return snakepit::LeaseMemory(quotas, limits); }

  absl::Status CheckOrganizer() const {
    if (is_organizer) return absl::OkStatus();
    return absl::PermissionDeniedError(
        owner.empty() ? "only an organizer may do that, and this server has "
                        "none: start it with --tokens and --organizers NAME, "
                        "or with --organizers anyone"
                      : "only the users named in the server's --organizers "
                        "may do that");
  }

  // Returns UNAVAILABLE once the server has begun to shut down.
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

// Returns Work that runs `step` once, and never pauses.
inline Work Once(std::function<absl::Status()> step) {
  return [step = std::move(step)](ShouldPause) -> absl::StatusOr<Progress> {
    if (absl::Status status = step(); !status.ok()) return status;
    return Progress::kDone;
  };
}

// What Source::Pull found. After kNothingYet, the source must call its Waker.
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
  // Fills in the next response, if one is ready. It must not block. An error
  // ends the call.
  virtual absl::StatusOr<Pulled> Pull(Response& response) = 0;
  // Whether its own lease leaves room for a response that waits for the client.
  // If not, a large one that does not fit in the limits ends the call.
  virtual bool has_room_for_responses() const { return true; }
};

template <typename Response>
using SourceOr = absl::StatusOr<std::unique_ptr<Source<Response>>>;

// The receiving side of a stream. It runs on the pool, one message at a time.
template <typename Request, typename Response>
class Sink {
 public:
  virtual ~Sink() = default;
  // Takes the next request. An error ends the call.
  virtual absl::Status Push(const Request& request) = 0;
  // Does the slow work on the request that Push took. It is called after each
  // Push, and again for as long as it returns kPaused.
  virtual absl::StatusOr<Progress> Digest(const Request& /*request*/,
                                          ShouldPause /*should_pause*/) {
    return Progress::kDone;
  }
  // Fills in the response after the last request. It is called again for as
  // long as it returns kPaused.
  virtual absl::StatusOr<Progress> End(Response& response,
                                       ShouldPause should_pause) = 0;
};

// What Conversation::Speak did.
enum class Reply : uint8_t {
  kMessage,  // The response is filled in.
  kNothing,  // Nothing to send before the next request, wake or deadline.
  kPaused,   // In the middle of work; ask again.
  kEnd,      // The call is over, and has succeeded.
};

// Both sides of a stream. It runs on the pool, never on two threads at once.
// After each request, Speak is called until it has nothing more to send. An
// error from any method ends the call.
template <typename Request, typename Response>
class Conversation {
 public:
  virtual ~Conversation() = default;
  // Returns where it runs, if not on its caller's share of the pool.
  virtual WorkerPool::Share* queue() const { return nullptr; }
  // Is called first. The waker has Speak called again, for a conversation that
  // also waits for other threads.
  virtual void SetWaker(const Waker& /*waker*/) {}
  // Takes the next request, which is valid only until this returns. Slow work
  // belongs in Speak.
  virtual absl::Status Hear(const Request& request) = 0;
  // Notes that the client will send no more, so Speak must soon return kEnd.
  virtual void HearEnd() = 0;
  // Does pending work, and fills in the next response if there is one.
  virtual absl::StatusOr<Reply> Speak(Response& response,
                                      ShouldPause should_pause) = 0;

  // While this is true, NoteWait and then Speak are called after each
  // TurnClock::kTick or so in which the client was awaited and sent nothing.
  virtual bool is_timed() const { return false; }
  virtual void NoteWait(TurnClock::Duration /*elapsed*/) {}
};

// Returns how many items to list, given a request's page_size.
inline size_t PageSize(uint32_t requested) {
  return requested == 0 ? 100 : std::min<size_t>(requested, 1000);
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CALL_H_
