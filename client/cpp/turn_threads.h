// Spreads the games of one custom bot over threads, so that a slow move holds
// up only the games that share its thread.

#ifndef SNAKEPIT_CLIENT_CPP_TURN_THREADS_H_
#define SNAKEPIT_CLIENT_CPP_TURN_THREADS_H_

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "snakepit/bot.h"

namespace snakepit::client {

// Keeps each game on one thread, the least busy when the game began. The
// destructor waits until the turns that were handed out have been worked off.
template <typename Turn>
class TurnThreads {
 public:
  // Is given a thread's turns in order, and returns whether to go on.
  using Work = std::function<bool(const std::vector<Turn>&)>;

  // Calls `make_work` for each thread. Only that thread calls the result.
  TurnThreads(const CustomBot& bot, const std::function<Work()>& make_work)
      : workers_(std::clamp(bot.threads, 1U, std::max(bot.games_at_once, 1U))) {
    for (Worker& worker : workers_) {
      worker.thread = std::jthread(
          [&worker, work = make_work()](const std::stop_token& closing) {
            while (worker.Wait(closing) && work(worker.Take())) {
            }
          });
    }
  }

  void Assign(Turn turn, bool is_games_last) {
    const auto [entry, is_new] = worker_of_game_.try_emplace(turn.game());
    if (is_new) {
      entry->second = &*std::ranges::min_element(workers_, {}, &Worker::games);
      ++entry->second->games;
    }
    Worker& worker = *entry->second;
    if (is_games_last) {
      --worker.games;
      worker_of_game_.erase(entry);
    }
    worker.assigned.push_back(std::move(turn));
  }

  // Hands over the assigned turns all at once, so that a thread can answer them
  // in one message.
  void HandOut() {
    for (Worker& worker : workers_) {
      if (worker.assigned.empty()) continue;
      {
        const std::lock_guard lock(worker.mutex);
        std::ranges::move(worker.assigned, std::back_inserter(worker.inbox));
      }
      worker.assigned.clear();
      worker.wake.notify_one();
    }
  }

 private:
  struct Worker {
    bool Wait(const std::stop_token& closing) {
      std::unique_lock lock(mutex);
      return wake.wait(lock, closing, [this] { return !inbox.empty(); });
    }
    std::vector<Turn> Take() {
      const std::lock_guard lock(mutex);
      return std::exchange(inbox, {});
    }

    // Only the caller's thread touches these two.
    int games = 0;
    std::vector<Turn> assigned;

    std::mutex mutex;
    std::condition_variable_any wake;
    std::vector<Turn> inbox;
    // Last, so that it ends first.
    std::jthread thread;
  };

  std::vector<Worker> workers_;
  std::map<uint64_t, Worker*> worker_of_game_;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_TURN_THREADS_H_
