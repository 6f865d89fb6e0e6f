// Runs a Trainer on the worker pool, and queues its reports for a reader.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_TRAINING_RUN_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_TRAINING_RUN_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/runtime/worker_pool.h"
#include "server/solo/train/trainer.h"

namespace snakepit {

struct TrainingSchedule {
  // Training ends when the model has played this many games in all.
  uint64_t games = 1500;
  // Reports and checkpoints come after multiples of these, and at the end.
  uint64_t progress_games = 10;
  uint64_t checkpoint_games = 50;
};

struct TrainingReport {
  // The games and steps of the model's whole life, also before it was resumed.
  uint64_t games = 0;
  uint64_t steps = 0;
  double exploration = 0;
  // The totals since the previous report.
  Stretch recent;
  // A model file, or empty.
  std::string checkpoint;
};

// Uses one worker at a time, and leaves the pool while reports wait for a slow
// reader. Thread-safe.
class TrainingRun : public std::enable_shared_from_this<TrainingRun> {
 public:
  // Starts training on `pool`, which must outlive the run. `on_news` is called
  // on a worker whenever Take has something new to return.
  static std::shared_ptr<TrainingRun> Start(std::unique_ptr<Trainer> trainer,
                                            TrainingSchedule schedule,
                                            WorkerPool::Share& pool,
                                            std::function<void()> on_news);

  // Returns the next report, or nothing if none is ready. If training failed,
  // the error comes after all reports.
  absl::StatusOr<std::optional<TrainingReport>> Take();

  // Stops the training and frees its worker, even in the middle of a game.
  void Cancel() { is_cancelled_ = true; }

 private:
  TrainingRun(std::unique_ptr<Trainer> trainer, TrainingSchedule schedule,
              WorkerPool::Share& pool, std::function<void()> on_news);

  void Post();
  WorkerPool::Next Work(const WorkerPool::TimeSlice& slice);
  // Nothing if it was paused first.
  absl::StatusOr<std::optional<TrainingReport>> TrainUntilReport(
      ShouldPause should_pause);

  const std::unique_ptr<Trainer> trainer_;  // Only the task touches it.
  const TrainingSchedule schedule_;
  WorkerPool::Share& pool_;
  const std::function<void()> on_news_;
  std::atomic<bool> is_cancelled_ = false;

  Mutex mutex_;
  std::deque<TrainingReport> reports_ ABSL_GUARDED_BY(mutex_);
  absl::Status failure_ ABSL_GUARDED_BY(mutex_);
  bool is_parked_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_TRAINING_RUN_H_
