// Plays a built-in bot's games on the worker pool, and hands their results to a
// reader in order.

#ifndef SNAKEPIT_SERVER_SOLO_RUNS_EVALUATION_H_
#define SNAKEPIT_SERVER_SOLO_RUNS_EVALUATION_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "server/common/ordered_run.h"
#include "server/common/seeds.h"
#include "server/runtime/quota.h"
#include "server/runtime/worker_pool.h"
#include "server/solo/play/match.h"
#include "server/solo/runs/game_result.h"

namespace snakepit {

// What to play.
struct EvaluationSpec {
  Setup setup;
  ResolvedBot bot;
  Seeds seeds;
  uint64_t first_index = 0;  // Less than seeds.count().
  int threads = 0;           // 0 for the whole pool.
  Recording recording = {};
  // A longer game fails the run, if moves are recorded.
  uint64_t max_moves = kNoLimit;
};

// Returns roughly the most memory that the run takes, if it plays `lanes` games
// at a time.
uint64_t EvaluationBytes(const EvaluationSpec& spec, int lanes);

// Resizes `memory` for the run, halving spec.threads (which must not be 0)
// until that succeeds. Returns RESOURCE_EXHAUSTED if even one thread is too
// much.
absl::Status FitIntoMemory(EvaluationSpec& spec, Lease& memory);

// A run in progress. Thread-safe.
class Evaluation final : public OrderedRun<GameResult> {
 public:
  // Starts the run. `pool` and `on_news` are as for OrderedRun, which also
  // calls `on_news` when has_begun() turns true.
  static std::shared_ptr<Evaluation> Start(EvaluationSpec spec,
                                           WorkerPool::Share& pool,
                                           std::function<void()> on_news);

  const EvaluationSpec& spec() const { return spec_; }

  // Returns whether the bot has agreed to play the first game.
  bool has_begun() const { return has_begun_; }

 private:
  class MatchPlayer;

  Evaluation(EvaluationSpec spec, WorkerPool::Share& pool,
             std::function<void()> on_news);

  std::unique_ptr<Player> MakePlayer() override;
  void NoteBegun();

  const EvaluationSpec spec_;
  std::atomic<bool> has_begun_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RUNS_EVALUATION_H_
