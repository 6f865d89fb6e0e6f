// Shares out short bursts of work among idle workers, for a computation whose
// steps each wait for the one before.

#ifndef SNAKEPIT_SERVER_RUNTIME_CREW_H_
#define SNAKEPIT_SERVER_RUNTIME_CREW_H_

#include <atomic>
#include <memory>

#include "absl/functional/function_ref.h"
#include "server/runtime/worker_pool.h"

namespace snakepit {

// One thread at a time may use it.
class Crew {
 public:
  // The most that work at once. More would mostly wait for each other.
  static constexpr int kMostWorkers = 16;

  // `pool` must outlive the crew.
  explicit Crew(WorkerPool::Share& pool) : pool_(pool) {}

  // Calls `work` with each piece from 0 to count - 1, on this thread and on any
  // workers that come to help. Returns when all are done.
  void ForEach(int count, absl::FunctionRef<void(int piece)> work);

 private:
  // Helpers may outlive the crew.
  struct Burst {
    // Returns false if no piece was left.
    bool DoOnePiece();

    // These two change only while no piece is unfinished.
    const absl::FunctionRef<void(int)>* work = nullptr;
    int count = 0;
    std::atomic<int> unclaimed = 0;
    std::atomic<int> unfinished = 0;
    std::atomic<int> helpers = 0;
  };

  WorkerPool::Share& pool_;
  const std::shared_ptr<Burst> burst_ = std::make_shared<Burst>();
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_CREW_H_
