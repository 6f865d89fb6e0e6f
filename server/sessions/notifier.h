// Wakes the watchers of sessions that have many, on a thread of its own. A move
// then takes no longer however many watch it, and watchers that fall behind get
// several moves in one message.

#ifndef SNAKEPIT_SERVER_SESSIONS_NOTIFIER_H_
#define SNAKEPIT_SERVER_SESSIONS_NOTIFIER_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace snakepit {

// Thread-safe.
class Notifier {
 public:
  using Watchers = std::vector<std::weak_ptr<const std::function<void()>>>;

  // When its turn comes, calls each of those that `list` then returns.
  void Post(std::function<Watchers()> list);

 private:
  void Run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<Watchers()>> lists_;
  std::jthread thread_{[this](const std::stop_token& stop) { Run(stop); }};
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_NOTIFIER_H_
