#include "server/solo/train/training_run.h"

#include <algorithm>
#include <utility>

#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// Each may hold a model of 1 MiB.
constexpr size_t kMaxWaitingReports = 4;

}  // namespace

std::shared_ptr<TrainingRun> TrainingRun::Start(
    std::unique_ptr<Trainer> trainer, TrainingSchedule schedule,
    WorkerPool::Share& pool, std::function<void()> on_news) {
  std::shared_ptr<TrainingRun> run(
      new TrainingRun(std::move(trainer), schedule, pool, std::move(on_news)));
  if (run->trainer_->games() < schedule.games) run->Post();
  return run;
}

TrainingRun::TrainingRun(std::unique_ptr<Trainer> trainer,
                         TrainingSchedule schedule, WorkerPool::Share& pool,
                         std::function<void()> on_news)
    : trainer_(std::move(trainer)),
      schedule_(schedule),
      pool_(pool),
      on_news_(std::move(on_news)) {}

absl::StatusOr<std::optional<TrainingReport>> TrainingRun::Take() {
  const MutexLock lock(mutex_);
  if (reports_.empty()) {
    RETURN_IF_ERROR(failure_);
    return std::nullopt;
  }
  TrainingReport report = std::move(reports_.front());
  reports_.pop_front();
  if (std::exchange(is_parked_, false)) Post();
  return report;
}

void TrainingRun::Post() {
  pool_.Post(this,
             [self = shared_from_this()](const WorkerPool::TimeSlice& slice) {
               return self->Work(slice);
             });
}

WorkerPool::Next TrainingRun::Work(const WorkerPool::TimeSlice& slice) {
  if (is_cancelled_) return WorkerPool::Next::kDone;
  absl::StatusOr<std::optional<TrainingReport>> report =
      TrainUntilReport([&] { return is_cancelled_ || slice.ShouldYield(); });
  if (report.ok() && !report->has_value())
    return WorkerPool::Next::kAnotherSlice;

  bool goes_on = report.ok() && trainer_->games() < schedule_.games;
  {
    const MutexLock lock(mutex_);
    failure_ = report.status();
    if (report.ok()) reports_.push_back(**std::move(report));
    is_parked_ = goes_on && reports_.size() >= kMaxWaitingReports;
    goes_on &= !is_parked_;
  }
  on_news_();
  return goes_on ? WorkerPool::Next::kAnotherSlice : WorkerPool::Next::kDone;
}

absl::StatusOr<std::optional<TrainingReport>> TrainingRun::TrainUntilReport(
    ShouldPause should_pause) {
  const uint64_t played = trainer_->games();
  const auto games_until_multiple_of = [&](uint64_t interval) {
    return std::min(interval - played % interval, schedule_.games - played);
  };
  const uint64_t checkpoint_game =
      played + games_until_multiple_of(schedule_.checkpoint_games);
  const uint64_t last_game =
      std::min(checkpoint_game,
               played + games_until_multiple_of(schedule_.progress_games));
  RETURN_IF_ERROR(trainer_->Train(last_game, should_pause));
  if (trainer_->games() < last_game) return std::nullopt;

  TrainingReport report = {.games = last_game,
                           .steps = trainer_->steps(),
                           .exploration = trainer_->Exploration(last_game - 1),
                           .recent = trainer_->TakeStretch(),
                           .checkpoint = {}};
  if (last_game == checkpoint_game) {
    ASSIGN_OR_RETURN(const Model model, trainer_->Checkpoint());
    report.checkpoint = EncodeModel(model);
  }
  return report;
}

}  // namespace snakepit
