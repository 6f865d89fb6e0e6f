#include "server/runtime/crew.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace snakepit {
namespace {

// Bursts follow each other sooner than a sleeping worker could be woken, so a
// helper waits this long for the next one.
constexpr std::chrono::microseconds kHelperPatience(500);

}  // namespace

bool Crew::Burst::DoOnePiece() {
  for (int left = unclaimed; left > 0;) {
    if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
    (*work)(count - left);
    --unfinished;
    return true;
  }
  return false;
}

void Crew::ForEach(int count, absl::FunctionRef<void(int)> work) {
  burst_->work = &work;
  burst_->count = burst_->unfinished = count;
  burst_->unclaimed = count;
  const auto help = [burst = burst_](const WorkerPool::TimeSlice& slice) {
    using Clock = WorkerPool::Clock;
    for (auto worked = Clock::now(); Clock::now() < worked + kHelperPatience;) {
      if (burst->DoOnePiece()) {
        worked = Clock::now();
      } else {
        std::this_thread::yield();
      }
      if (slice.ShouldYield()) break;
    }
    --burst->helpers;
    return WorkerPool::Next::kDone;
  };
  while (burst_->helpers + 1 < std::min(pool_.size(), kMostWorkers)) {
    ++burst_->helpers;
    pool_.Post(this, help);
  }
  while (burst_->unfinished > 0) {
    if (!burst_->DoOnePiece()) std::this_thread::yield();
  }
}

}  // namespace snakepit
