#include "server/sessions/notifier.h"

#include <chrono>
#include <utility>

namespace snakepit {
namespace {

// It works for so long, and then rests for several times that, which leaves
// most of even a single CPU to the calls that move.
constexpr std::chrono::microseconds kWakingTime(100);
constexpr std::chrono::microseconds kRestingTime(400);

}  // namespace

void Notifier::Post(std::function<Watchers()> list) {
  {
    const std::lock_guard lock(mutex_);
    lists_.push_back(std::move(list));
  }
  wake_.notify_one();
}

void Notifier::Run(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  Clock::duration worked = {};
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return !lists_.empty(); })) {
    const std::function<Watchers()> list = std::move(lists_.front());
    lists_.pop_front();
    lock.unlock();
    for (const auto& weak : list()) {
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
