#include "server/sessions/notifier.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace snakepit {
namespace {

// Writing to so few takes less time than the call that moved.
constexpr size_t kFewWatchers = 4;
// It works for so long, and then rests for several times that, which leaves
// most of even a single CPU to the calls that move.
constexpr std::chrono::microseconds kWakingTime(100);
constexpr std::chrono::microseconds kRestingTime(400);

}  // namespace

void Notifier::Notify(std::shared_ptr<const Watchers> watchers) {
  if (watchers->size() <= kFewWatchers) {
    for (const auto& weak : *watchers) {
      if (const auto watcher = weak.lock()) (*watcher)();
    }
    return;
  }
  const MutexLock lock(mutex_);
  if (std::ranges::find(waiting_, watchers) != waiting_.end()) return;
  waiting_.push_back(std::move(watchers));
  wake_.notify_one();
}

void Notifier::Run(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  Clock::duration worked = {};
  const auto has_work = [this] {
    mutex_.AssumeHeld();
    return !waiting_.empty();
  };
  MutexLock lock(mutex_);
  while (wake_.wait(mutex_, stop, has_work)) {
    const auto watchers = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    for (const auto& weak : *watchers) {
      const Clock::time_point start = Clock::now();
      if (const auto watcher = weak.lock()) (*watcher)();
      worked += Clock::now() - start;
      if (worked < kWakingTime) continue;
      std::this_thread::sleep_for(kRestingTime);
      worked = {};
    }
    lock.lock();
  }
}

}  // namespace snakepit
