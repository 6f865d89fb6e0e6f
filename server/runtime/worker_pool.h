// The threads that all slow work shares.

#ifndef SNAKEPIT_SERVER_RUNTIME_WORKER_POOL_H_
#define SNAKEPIT_SERVER_RUNTIME_WORKER_POOL_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

namespace snakepit {

// Busy shares get equal time, however many calls each has. Within a share,
// calls take turns, however many tasks each has posted. A task keeps its worker
// only while no other is waiting, so new work starts within about a
// millisecond. Thread-safe.
class WorkerPool {
 public:
  using Clock = std::chrono::steady_clock;

  class TimeSlice {
   public:
    // Cheap enough for a hot loop: it reads the clock only under contention.
    bool IsOver() const {
      const bool is_awaited = pool_.waiting() > 0;
      return (is_awaited || pool_.gives_way()) && TimeIsUp() && is_awaited;
    }
    // Whether the slice would be over if another task were waiting.
    bool TimeIsUp() const;

   private:
    friend class WorkerPool;
    explicit TimeSlice(const WorkerPool& pool) : pool_(pool) {}

    const WorkerPool& pool_;
    const Clock::time_point start_ = Clock::now();
    mutable Clock::time_point last_yield_ = start_;
  };

  enum class Next : uint8_t { kDone, kAnotherSlice };

  // Must not block, and should return soon after its slice is over.
  using Task = std::function<Next(const TimeSlice&)>;

  // One user's way into the pool.
  class Share {
   public:
    explicit Share(WorkerPool& pool) : pool_(pool) {}

    // The pool's threads.
    int size() const { return pool_.size(); }

    // `call` only tells calls apart: any address that belongs to the call will
    // do.
    void Post(const void* call, Task task);

   private:
    friend class WorkerPool;

    // The pool's mutex guards the rest.
    WorkerPool& pool_;
    std::unordered_map<const void*, std::deque<Task>> tasks_;
    std::deque<const void*> rotation_;  // The keys of `tasks_`, next first.
    Clock::duration used_ = {};
  };

  explicit WorkerPool(int threads);
  // Waits until every task is done.
  ~WorkerPool();

  int size() const { return size_; }
  // Tasks that have no worker.
  int waiting() const { return waiting_.load(std::memory_order_relaxed); }

  // While set, workers offer their CPU to other threads several times a
  // millisecond. Else a quick call can wait out a whole tick of the scheduler.
  void set_gives_way(bool gives_way) { gives_way_ = gives_way; }
  bool gives_way() const { return gives_way_.load(std::memory_order_relaxed); }

  // It lives as long as the pool.
  Share& AddShare();

 private:
  void Enqueue(Share& share, const void* call, Task task);
  void Work();

  const int size_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Share> shares_;
  std::vector<Share*> busy_;  // Those with waiting tasks.
  // What the last share to get a slice had used. An idle one saves up no more.
  Clock::duration least_used_ = {};
  std::atomic<int> waiting_ = 0;
  std::atomic<bool> gives_way_ = false;
  bool stopping_ = false;
  // Last, so that they are joined before the rest is destroyed.
  std::vector<std::jthread> threads_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_WORKER_POOL_H_
