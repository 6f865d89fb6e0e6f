// Admits each call, and accounts for it until it ends.

#ifndef SNAKEPIT_SERVER_API_GATE_H_
#define SNAKEPIT_SERVER_API_GATE_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>

#include "absl/status/status.h"
#include "server/access/accounts.h"
#include "server/api/call.h"
#include "server/base/mutex.h"

namespace snakepit {

// What a transport knows of a call before it reads any request.
struct Arrival {
  const char* method;
  bool is_stream;
  std::string peer;
  // Ends the call with that status. Any thread may call it, even after the end.
  std::function<void(const absl::Status&)> cancel = {};
  // False if strangers can reach the transport that it came by, although the
  // accounts trust whoever calls.
  bool may_organize = true;
};

class Gate;

// One call, admitted or not. Destroying it logs and counts the call.
class Ticket {
 public:
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket();

  // If this is an error, the call must end with it and do nothing else.
  const absl::Status& admission() const { return admission_; }
  const CallContext& context() const { return context_; }

  // Records how the call ended, for the log and the metrics.
  void set_result(const absl::Status& result) { result_ = result; }

 private:
  friend class Gate;
  Ticket(Gate& gate, Arrival arrival, Caller caller);

  Gate& gate_;
  const Arrival arrival_;
  const Caller caller_;
  const CallContext context_;
  const std::chrono::steady_clock::time_point start_ =
      std::chrono::steady_clock::now();
  Lease place_;
  absl::Status admission_;
  absl::Status result_;
};

// Checks the token and the limits of every call, on any transport. Thread-safe.
class Gate {
 public:
  // Every argument must outlive the gate.
  Gate(const Limits& limits, Accounts& accounts, WorkerPool& pool,
       SessionStore& sessions, contests::Contests& contests,
       const DataFolder* data_folder, Metrics& metrics)
      : limits_(limits),
        accounts_(accounts),
        pool_(pool),
        sessions_(sessions),
        contests_(contests),
        data_folder_(data_folder),
        metrics_(metrics) {}

  // Returns a ticket, even for a call that is refused: see its admission().
  // `authorization` is the value of the header of that name.
  std::unique_ptr<Ticket> Admit(Arrival arrival,
                                absl::string_view authorization);

  // Admits a visitor of the web pages, who has no token. Without tokens, that
  // is anyone. With them, all visitors share one user's limits, and see only
  // what is public or what they have a link to.
  std::unique_ptr<Ticket> AdmitVisitor(Arrival arrival);

  // Ends every open call whose token the accounts no longer accept.
  void EndCallsOfRemovedTokens();

  // Refuses new calls from now on, and ends those that only watch or that play
  // in contests.
  void BeginDraining();
  // Returns the number of admitted calls and streams that have not ended.
  uint64_t open_calls() const;

 private:
  friend class Ticket;

  std::unique_ptr<Ticket> AdmitAs(Arrival arrival,
                                  const absl::StatusOr<Caller>& known);
  CallContext ContextOf(const Caller& caller);

  const Limits& limits_;
  Accounts& accounts_;
  WorkerPool& pool_;
  SessionStore& sessions_;
  contests::Contests& contests_;
  const DataFolder* const data_folder_;
  Metrics& metrics_;
  std::atomic<bool> is_draining_ = false;
  Mutex mutex_;
  // By owner.
  std::map<std::string, WorkerPool::Share*> shares_ ABSL_GUARDED_BY(mutex_);
  std::unordered_set<const Ticket*> with_tokens_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_GATE_H_
