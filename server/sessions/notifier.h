// Wakes the watchers of sessions. A move takes no longer however many watch it,
// since many are woken on a thread of its own. Watchers that fall behind get
// several moves in one message.

#ifndef SNAKEPIT_SERVER_SESSIONS_NOTIFIER_H_
#define SNAKEPIT_SERVER_SESSIONS_NOTIFIER_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <stop_token>
#include <thread>
#include <vector>

#include "server/base/mutex.h"

namespace snakepit {

using Watchers = std::vector<std::weak_ptr<const std::function<void()>>>;

// Thread-safe.
class Notifier {
 public:
  // Calls each of `watchers` that still lives: at once if they are few, and
  // else later, and only once if the same list is waiting already.
  void Notify(std::shared_ptr<const Watchers> watchers);

 private:
  void Run(const std::stop_token& stop);

  Mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::shared_ptr<const Watchers>> waiting_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_{[this](const std::stop_token& stop) { Run(stop); }};
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_NOTIFIER_H_
