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
  // Returns the share of a training that is over, which may be more than 1.
  double Done(const Trainer& trainer, double seconds_so_far) const;

  // Training ends at the first of these limits. The model's games and steps
  // count from its very first, and seconds from the start of this run.
  uint64_t games = kNoLimit;
  uint64_t steps = kNoLimit;
  std::optional<double> seconds = {};
  // The server's own limit. It ends a training, but does not set its pace.
  uint64_t most_games = kNoLimit;
  // Reports and checkpoints come after multiples of these, and at the end.
  uint64_t progress_games = 10;
  uint64_t checkpoint_games = 50;
};

struct TrainingReport {
  // The games and steps of the model's whole life, also before it was resumed.
  uint64_t games = 0;
  uint64_t steps = 0;
  double exploration = 0;
  // The share of this run that is over. It is 1 only in the last report.
  double done = 0;
  // The totals since the previous report.
  Stretch recent;
  // A model file, or empty.
  std::string checkpoint;
};

// Leaves the pool while reports wait for a slow reader. Thread-safe.
class TrainingRun : public std::enable_shared_from_this<TrainingRun> {
 public:
  // Starts training on `pool`, which must outlive the run. `on_news` is called
  // on a worker whenever Take has something new to return.
  static std::shared_ptr<TrainingRun> Start(std::unique_ptr<Trainer> trainer,
                                            TrainingSchedule schedule,
                                            WorkerPool::Share& pool,
                                            std::function<void()> on_news);

  // Returns whether the model had reached a limit already, so no report comes.
  bool has_nothing_to_do() const { return done_before_ >= 1; }

  // Returns the next report, or nothing if none is ready. If training failed,
  // the error comes after all reports.
  absl::StatusOr<std::optional<TrainingReport>> Take();

  // Stops the training and frees its worker, even in the middle of a game.
  void Cancel() { is_cancelled_ = true; }

 private:
  TrainingRun(std::unique_ptr<Trainer> trainer, TrainingSchedule schedule,
              WorkerPool::Share& pool, std::function<void()> on_news);

  double Done() const;
  void Post();
  WorkerPool::Next Work(const WorkerPool::TimeSlice& slice);
  // Nothing if it was paused first.
  absl::StatusOr<std::optional<TrainingReport>> TrainUntilReport(
      ShouldPause should_pause);

  const std::unique_ptr<Trainer> trainer_;  // Only the task touches it.
  const TrainingSchedule schedule_;
  WorkerPool::Share& pool_;
  const std::function<void()> on_news_;
  const WorkerPool::Clock::time_point start_ = WorkerPool::Clock::now();
  const double done_before_;
  uint64_t reported_games_;
  std::atomic<bool> is_cancelled_ = false;

  Mutex mutex_;
  std::deque<TrainingReport> reports_ ABSL_GUARDED_BY(mutex_);
  absl::Status failure_ ABSL_GUARDED_BY(mutex_);
  bool is_parked_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_TRAINING_RUN_H_
