// Runs a task on a pool, for a thread that may wait for it.

#ifndef SNAKEPIT_SERVER_RUNTIME_AWAIT_H_
#define SNAKEPIT_SERVER_RUNTIME_AWAIT_H_

#include <future>
#include <memory>
#include <utility>

#include "server/runtime/worker_pool.h"

namespace snakepit {

// Returns the task's result. No task of the same pool may call this.
template <typename Task>
auto Await(WorkerPool::Share& queue, Task task) {
  const auto packaged =
      std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
  auto result = packaged->get_future();
  queue.Post(packaged.get(), [packaged](const WorkerPool::TimeSlice&) {
    (*packaged)();
    return WorkerPool::Next::kDone;
  });
  return result.get();
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_AWAIT_H_
