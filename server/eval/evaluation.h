// Plays a built-in bot's games on the worker pool, and hands their results to a
// reader in order.

#ifndef SNAKEPIT_SERVER_EVAL_EVALUATION_H_
#define SNAKEPIT_SERVER_EVAL_EVALUATION_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/eval/game_result.h"
#include "server/eval/seeds.h"
#include "server/play/match.h"
#include "server/runtime/quota.h"
#include "server/runtime/worker_pool.h"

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

// A run in progress. It stops playing when too many results are unread, and
// holds no worker while it waits. Thread-safe.
class Evaluation : public std::enable_shared_from_this<Evaluation> {
 public:
  // Starts the run. `on_news` is called from workers, with no lock held,
  // whenever has_begun() or TakeReady() may give something new. `pool` must
  // outlive the work.
  static std::shared_ptr<Evaluation> Start(EvaluationSpec spec,
                                           WorkerPool::Share& pool,
                                           std::function<void()> on_news);

  const EvaluationSpec& spec() const { return spec_; }

  // Returns whether the bot has agreed to play the first game.
  bool has_begun() const { return has_begun_; }

  // Returns the next games in order, or none if the next is not finished. If a
  // game fails, its error follows the games before it.
  absl::StatusOr<std::vector<GameResult>> TakeReady();

  // Stops the run. Each worker lets go of it at its next chance to pause.
  void Cancel() { cancelled_ = true; }

 private:
  // Plays one game at a time, on whichever worker is free.
  class Lane;

  // Consecutive games, which share one trip through the lock and the network.
  struct Block {
    uint64_t first = 0;
    uint64_t end = 0;
    std::vector<GameResult> games = {};
    size_t bytes = 0;
    absl::Status status = absl::OkStatus();
  };

  Evaluation(EvaluationSpec spec, WorkerPool::Share& pool,
             std::function<void()> on_news);

  void StartLanes(int count);
  void NoteBegun();
  // Reserves up to `wanted` games for a lane. Returns nothing if the lane
  // should stop, because no games are left or the reader is far behind.
  std::optional<Block> Claim(uint64_t wanted);
  void Publish(Block block);

  const EvaluationSpec spec_;
  WorkerPool::Share& pool_;
  const std::function<void()> on_news_;
  const int lanes_;
  std::atomic<bool> has_begun_ = false;
  std::atomic<bool> cancelled_ = false;

  std::mutex mutex_;
  uint64_t next_to_claim_;
  uint64_t next_to_take_;
  std::map<uint64_t, Block> finished_;  // By first index.
  size_t finished_bytes_ = 0;
  int parked_lanes_ = 0;  // Stopped until the reader catches up.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_EVAL_EVALUATION_H_
