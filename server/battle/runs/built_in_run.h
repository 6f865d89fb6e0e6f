// Plays a run whose bots are all built in, on the worker pool.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_BUILT_IN_RUN_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_BUILT_IN_RUN_H_

#include <functional>
#include <memory>

#include "server/battle/runs/run_spec.h"
#include "server/common/ordered_run.h"

namespace snakepit::battle {

class BuiltInRun final : public OrderedRun<Result> {
 public:
  // Sizes `memory` for the run, with fewer threads if need be, and starts it.
  // The run holds the lease until its last worker has let go. `pool` and
  // `on_news` are as for OrderedRun.
  static absl::StatusOr<std::shared_ptr<BuiltInRun>> Start(
      RunSpec spec, Lease memory, WorkerPool::Share& pool,
      std::function<void()> on_news);

  // Unlike a solo game's, no battle bot can refuse the rules.
  static bool has_begun() { return true; }

 private:
  class MatchPlayer;

  BuiltInRun(RunSpec spec, Lease memory, WorkerPool::Share& pool,
             std::function<void()> on_news);

  std::unique_ptr<Player> MakePlayer() override;

  const RunSpec spec_;
  const Lease memory_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_BUILT_IN_RUN_H_
