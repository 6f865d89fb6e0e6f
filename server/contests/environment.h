// All that a contest uses of the world. Tests set its clocks and its chance,
// and run its queue themselves.

#ifndef SNAKEPIT_SERVER_CONTESTS_ENVIRONMENT_H_
#define SNAKEPIT_SERVER_CONTESTS_ENVIRONMENT_H_

#include <cstdint>
#include <functional>

#include "server/base/secure_random.h"
#include "server/contests/database/contest_database.h"
#include "server/runtime/limits.h"
#include "server/runtime/turn_clock.h"
#include "server/runtime/worker_pool.h"

namespace snakepit::contests {

// It must outlive the contests' play.
struct Environment {
  const Limits& limits;
  Quota& memory;
  ContestDatabase& database;
  // The serial queue, on which everything that changes a contest runs.
  WorkerPool::Share& queue;
  // Where the server's own bots think.
  WorkerPool::Share& workers;
  TurnClock clock = {};
  std::function<int64_t()> date = TimeNow;
  std::function<uint64_t()> random = SecureRandom64;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_ENVIRONMENT_H_
