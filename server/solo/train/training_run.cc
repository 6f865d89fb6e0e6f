#include "server/solo/train/training_run.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// Each may hold a model of 1 MiB.
constexpr size_t kMaxWaitingReports = 4;

}  // namespace

double TrainingSchedule::Done(const Trainer& trainer,
                              double seconds_so_far) const {
  if (trainer.games() >= most_games) return 1;
  const auto share = [](uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  return std::max({share(trainer.games(), games), share(trainer.steps(), steps),
                   seconds.has_value() ? seconds_so_far / *seconds : 0});
}

std::shared_ptr<TrainingRun> TrainingRun::Start(
    std::unique_ptr<Trainer> trainer, TrainingSchedule schedule,
    WorkerPool::Share& pool, std::function<void()> on_news) {
  std::shared_ptr<TrainingRun> run(
      new TrainingRun(std::move(trainer), schedule, pool, std::move(on_news)));
  if (!run->has_nothing_to_do()) run->Post();
  return run;
}

TrainingRun::TrainingRun(std::unique_ptr<Trainer> trainer,
                         TrainingSchedule schedule, WorkerPool::Share& pool,
                         std::function<void()> on_news)
    : trainer_(std::move(trainer)),
      schedule_(schedule),
      pool_(pool),
      on_news_(std::move(on_news)),
      done_before_(schedule.Done(*trainer_, 0)),
      reported_games_(trainer_->games()) {}

double TrainingRun::Done() const {
  using Seconds = std::chrono::duration<double>;
  const Seconds so_far = schedule_.seconds.has_value()
                             ? WorkerPool::Clock::now() - start_
                             : Seconds(0);
  return schedule_.Done(*trainer_, so_far.count());
}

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

  bool goes_on = report.ok() && (*report)->done < 1;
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
  const auto has_passed = [&](uint64_t interval) {
    return trainer_->games() / interval > reported_games_ / interval;
  };
  double done = Done();
  while (done < 1 && !has_passed(schedule_.progress_games) &&
         !has_passed(schedule_.checkpoint_games)) {
    RETURN_IF_ERROR(trainer_->Advance(done));
    if (should_pause()) return std::nullopt;
    done = Done();
  }
  TrainingReport report = {
      .games = trainer_->games(),
      .steps = trainer_->steps(),
      .exploration = trainer_->Exploration(),
      .done = std::min((done - done_before_) / (1 - done_before_), 1.0),
      .recent = trainer_->TakeStretch(),
      .checkpoint = {}};
  if (done >= 1 || has_passed(schedule_.checkpoint_games)) {
    ASSIGN_OR_RETURN(const Model model, trainer_->Checkpoint());
    report.checkpoint = EncodeModel(model);
  }
  reported_games_ = report.games;
  return report;
}

}  // namespace snakepit
