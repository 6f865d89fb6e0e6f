// The threads that all slow work shares.

#ifndef SNAKEPIT_SERVER_RUNTIME_WORKER_POOL_H_
#define SNAKEPIT_SERVER_RUNTIME_WORKER_POOL_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/base/mutex.h"

namespace snakepit {

// Runs tasks in time slices of about a millisecond. Each user posts through a
// Share, and busy shares get equal time, however many calls each has. Within a
// share, calls get slices in rotation, however many tasks each has posted.
// Nothing interrupts a task: it must ask whether it should yield, and return.
// Thread-safe.
class WorkerPool {
 public:
  using Clock = std::chrono::steady_clock;

  // The time for which a running task may keep its worker.
  class TimeSlice {
   public:
    // Returns whether the time is up and another task is waiting. It is cheap
    // enough for a hot loop, since it reads the clock only under contention.
    bool ShouldYield() const {
      const bool is_awaited = pool_.waiting() > 0;
      return (is_awaited || pool_.gives_way()) && TimeIsUp() && is_awaited;
    }
    // Returns whether the time is up, even if no other task is waiting.
    bool TimeIsUp() const;

   private:
    friend class WorkerPool;
    explicit TimeSlice(const WorkerPool& pool) : pool_(pool) {}

    const WorkerPool& pool_;
    const Clock::time_point start_ = Clock::now();
    mutable Clock::time_point last_yield_ = start_;
  };

  // Whether a task that returns has finished, or wants to be run again.
  enum class Next : uint8_t { kDone, kAnotherSlice };

  // A task must not block, and should return soon after its time is up.
  using Task = std::function<Next(const TimeSlice&)>;

  // One user's queue of tasks.
  class Share {
   public:
    explicit Share(WorkerPool& pool) : pool_(pool) {}

    // Returns the number of threads in the pool.
    int size() const { return pool_.size(); }

    // Queues `task`. `call` only tells calls apart, so any address that belongs
    // to the call will do.
    void Post(const void* call, Task task);

   private:
    friend class WorkerPool;

    // The pool's mutex guards the rest.
    WorkerPool& pool_;
    std::unordered_map<const void*, std::deque<Task>> tasks_;
    std::deque<const void*> rotation_;  // The keys of `tasks_`, next first.
    Clock::duration used_ = {};
  };

  // With one thread, it is a serial queue. With none, only RunNext runs tasks.
  explicit WorkerPool(int threads);
  // Waits until every task is done.
  ~WorkerPool();

  int size() const { return size_; }
  // Returns the number of tasks that are waiting for a worker.
  int waiting() const { return waiting_.load(std::memory_order_relaxed); }

  // While set, workers offer their CPU to other threads several times a
  // millisecond. Otherwise a quick call, which runs outside the pool, can wait
  // for a whole tick of the kernel's scheduler.
  void set_gives_way(bool gives_way) { gives_way_ = gives_way; }
  bool gives_way() const { return gives_way_.load(std::memory_order_relaxed); }

  // Returns a new share, which the pool owns and keeps for its whole life.
  Share& AddShare();

  // Gives the next task a slice on this thread. Returns false if none waits.
  bool RunNext();

 private:
  void Enqueue(Share& share, const void* call, Task task)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Work();

  const int size_;
  Mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<Share> shares_ ABSL_GUARDED_BY(mutex_);
  // Those with waiting tasks.
  std::vector<Share*> busy_ ABSL_GUARDED_BY(mutex_);
  // The time used by the last share to get a slice. A share that was idle
  // starts again from here, so that it cannot save up time.
  Clock::duration least_used_ ABSL_GUARDED_BY(mutex_) = {};
  std::atomic<int> waiting_ = 0;
  std::atomic<bool> gives_way_ = false;
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  // Last, so that they are joined before the rest is destroyed.
  std::vector<std::jthread> threads_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_WORKER_POOL_H_
