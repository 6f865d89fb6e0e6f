#include "server/runtime/worker_pool.h"

#include <array>
#include <atomic>
#include <future>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace snakepit {
namespace {

TEST(WorkerPoolTest, CallsAlternateHoweverManyTasksTheyHave) {
  std::string order;
  {
    std::promise<void> posted;
    WorkerPool workers(1);
    WorkerPool::Share& pool = workers.AddShare();
    pool.Post(nullptr, [&](const WorkerPool::TimeSlice&) {
      posted.get_future().wait();
      return WorkerPool::Next::kDone;
    });
    const char* const calls = "ab";
    for (const int call : {0, 0, 0, 0, 1, 1}) {
      pool.Post(calls + call,
                [&order, name = calls[call]](const WorkerPool::TimeSlice&) {
                  order.push_back(name);
                  return WorkerPool::Next::kDone;
                });
    }
    posted.set_value();
  }
  EXPECT_EQ(order, "ababaa");
}

// One user has nine calls with long slices, and the other a single short one.
TEST(WorkerPoolTest, SharesGetEqualTimeWhateverTheirCalls) {
  using std::chrono::microseconds;
  std::array<WorkerPool::Clock::duration, 2> used = {};
  {
    std::atomic<int> slices_left = 600;
    std::promise<void> posted;
    WorkerPool workers(1);
    const std::array shares = {&workers.AddShare(), &workers.AddShare()};
    workers.AddShare().Post(nullptr, [&](const WorkerPool::TimeSlice&) {
      posted.get_future().wait();
      return WorkerPool::Next::kDone;
    });
    const char* const calls = "0111111111";
    for (const char* call = calls; *call != '\0'; ++call) {
      const int user = *call - '0';
      shares[user]->Post(call, [&, user](const WorkerPool::TimeSlice&) {
        const auto start = WorkerPool::Clock::now();
        std::this_thread::sleep_for(microseconds(user == 0 ? 500 : 2000));
        used[user] += WorkerPool::Clock::now() - start;
        return --slices_left > 0 ? WorkerPool::Next::kAnotherSlice
                                 : WorkerPool::Next::kDone;
      });
    }
    posted.set_value();
  }
  // With equal numbers of slices, the first user would get a quarter of the
  // other's time; with equal numbers for each call, a thirty-sixth.
  EXPECT_GT(used[0] * 2, used[1]);
  EXPECT_GT(used[1] * 2, used[0]);
}

}  // namespace
}  // namespace snakepit
