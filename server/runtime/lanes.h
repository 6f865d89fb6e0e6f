// Runs many small jobs in turn, on at most so many workers at once.

#ifndef SNAKEPIT_SERVER_RUNTIME_LANES_H_
#define SNAKEPIT_SERVER_RUNTIME_LANES_H_

#include <deque>
#include <functional>
#include <memory>

#include "server/base/mutex.h"
#include "server/base/pause.h"
#include "server/runtime/worker_pool.h"

namespace snakepit {

// Thread-safe. It must be owned by a shared_ptr.
class Lanes : public std::enable_shared_from_this<Lanes> {
 public:
  // Returns false if it has paused, and must be run again.
  using Job = std::function<bool(ShouldPause)>;

  // `pool` must outlive the jobs.
  Lanes(WorkerPool::Share& pool, int count) : pool_(pool), idle_(count) {}

  void Add(Job job);
  // Returns how many jobs wait for a worker.
  size_t backlog() const;

 private:
  WorkerPool::Next Work(const WorkerPool::TimeSlice& slice);

  WorkerPool::Share& pool_;
  mutable Mutex mutex_;
  int idle_ ABSL_GUARDED_BY(mutex_);
  std::deque<Job> waiting_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_LANES_H_
