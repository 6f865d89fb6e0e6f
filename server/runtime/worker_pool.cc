#include "server/runtime/worker_pool.h"

#include <algorithm>
#include <utility>

namespace snakepit {
namespace {

// A slice that nobody waited for can last hours, and must not be paid back.
constexpr WorkerPool::Clock::duration kMostChargedForSlice =
    std::chrono::milliseconds(100);
constexpr std::chrono::milliseconds kSliceTime(1);
constexpr std::chrono::microseconds kYieldInterval(200);

}  // namespace

bool WorkerPool::TimeSlice::TimeIsUp() const {
  const Clock::time_point now = Clock::now();
  if (pool_.gives_way() && now >= last_yield_ + kYieldInterval) {
    std::this_thread::yield();
    last_yield_ = Clock::now();
  }
  return now >= start_ + kSliceTime;
}

WorkerPool::WorkerPool(int threads) : size_(std::max(threads, 1)) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool() {
  const MutexLock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
}

WorkerPool::Share& WorkerPool::AddShare() {
  const MutexLock lock(mutex_);
  return shares_.emplace_back(*this);
}

void WorkerPool::Share::Post(const void* call, Task task) {
  {
    const MutexLock lock(pool_.mutex_);
    pool_.Enqueue(*this, call, std::move(task));
  }
  pool_.wake_.notify_one();
}

void WorkerPool::Enqueue(Share& share, const void* call, Task task) {
  if (share.rotation_.empty()) {
    share.used_ = std::max(share.used_, least_used_);
    busy_.push_back(&share);
  }
  std::deque<Task>& queue = share.tasks_[call];
  if (queue.empty()) share.rotation_.push_back(call);
  queue.push_back(std::move(task));
  ++waiting_;
}

void WorkerPool::Work() {
  while (true) {
    if (RunNext()) continue;
    const MutexLock lock(mutex_);
    while (!stopping_ && busy_.empty()) wake_.wait(mutex_);
    if (busy_.empty()) return;
  }
}

bool WorkerPool::RunNext() {
  MutexLock lock(mutex_);
  if (busy_.empty()) return false;
  const auto next = std::ranges::min_element(busy_, {}, &Share::used_);
  Share& share = **next;
  least_used_ = share.used_;
  const void* const call = share.rotation_.front();
  share.rotation_.pop_front();
  std::deque<Task>& queue = share.tasks_[call];
  Task task = std::move(queue.front());
  queue.pop_front();
  --waiting_;
  if (queue.empty()) {
    share.tasks_.erase(call);
  } else {
    share.rotation_.push_back(call);
  }
  if (share.rotation_.empty()) busy_.erase(next);

  lock.unlock();
  const TimeSlice slice(*this);
  // What a task holds may post more work as it is destroyed.
  if (task(slice) == Next::kDone) task = nullptr;
  const Clock::duration took = Clock::now() - slice.start_;
  lock.lock();
  share.used_ += std::min(took, kMostChargedForSlice);
  if (task != nullptr) Enqueue(share, call, std::move(task));
  return true;
}

}  // namespace snakepit
