// Admits each call, and accounts for it until it ends.

#ifndef SNAKEPIT_SERVER_API_GATE_H_
#define SNAKEPIT_SERVER_API_GATE_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "server/access/accounts.h"
#include "server/api/call.h"

namespace snakepit {

struct Arrival {
  const char* method;
  bool is_stream;
  std::string peer;
};

// One call, admitted or not. Destroying it logs and counts the call.
class Ticket {
 public:
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket();

  // If not OK, the call must end with it and do nothing else.
  const absl::Status& admission() const { return admission_; }
  const CallContext& context() const { return context_; }

  void set_result(const absl::Status& result) { result_ = result; }

 private:
  friend class Gate;
  Ticket(Arrival arrival, std::string label, CallContext context);

  const Arrival arrival_;
  const std::string label_;
  const CallContext context_;
  const std::chrono::steady_clock::time_point start_ =
      std::chrono::steady_clock::now();
  Lease place_;
  absl::Status admission_;
  absl::Status result_;
};

// Thread-safe.
class Gate {
 public:
  // All must outlive it.
  Gate(const Limits& limits, Accounts& accounts, WorkerPool& pool,
       SessionStore& sessions, Metrics& metrics)
      : limits_(limits),
        accounts_(accounts),
        pool_(pool),
        sessions_(sessions),
        metrics_(metrics) {}

  std::unique_ptr<Ticket> Admit(Arrival arrival,
                                absl::string_view authorization);

  // Refuses new calls from now on, and ends those that only watch.
  void BeginDraining();
  uint64_t open_calls() const;

 private:
  CallContext ContextOf(const std::string& owner);

  const Limits& limits_;
  Accounts& accounts_;
  WorkerPool& pool_;
  SessionStore& sessions_;
  Metrics& metrics_;
  std::atomic<bool> is_draining_ = false;
  std::mutex mutex_;
  std::map<std::string, WorkerPool::Share*> shares_;  // By owner.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_GATE_H_
