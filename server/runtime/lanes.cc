#include "server/runtime/lanes.h"

#include <utility>

namespace snakepit {

void Lanes::Add(Job job) {
  const MutexLock lock(mutex_);
  waiting_.push_back(std::move(job));
  if (idle_ == 0) return;
  --idle_;
  pool_.Post(this, std::bind_front(&Lanes::Work, shared_from_this()));
}

size_t Lanes::backlog() const {
  const MutexLock lock(mutex_);
  return waiting_.size();
}

WorkerPool::Next Lanes::Work(const WorkerPool::TimeSlice& slice) {
  do {
    MutexLock lock(mutex_);
    if (waiting_.empty()) {
      ++idle_;
      return WorkerPool::Next::kDone;
    }
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    if (!job([&] { return slice.TimeIsUp(); })) Add(std::move(job));
  } while (!slice.ShouldYield());
  return WorkerPool::Next::kAnotherSlice;
}

}  // namespace snakepit
