// TrainingService.PlanTraining and Train, which training_calls.h declares.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/convert/training.h"
#include "server/api/training/training_calls.h"
#include "server/base/errors.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

class TrainSource final : public Source<v1::TrainResponse> {
 public:
  explicit TrainSource(const CallContext& call)
      : call_(call),
        place_(call.quotas.trainings),
        memory_(call.LeaseMemory()) {}
  ~TrainSource() override {
    if (run_ != nullptr) run_->Cancel();
  }

  absl::Status Start(const TrainingSettings& settings,
                     std::optional<Model> resumed, TrainingSchedule schedule,
                     const Waker& waker) {
    RETURN_IF_ERROR(call_.limits.model_bytes().Check(WeightBytes(settings)));
    RETURN_IF_ERROR(place_.Resize(1));
    RETURN_IF_ERROR(memory_.Resize(TrainingBytes(settings)));
    ASSIGN_OR_RETURN(std::unique_ptr<Trainer> trainer,
                     Trainer::Create(settings, std::move(resumed), call_.pool));
    v1::TrainingStart* const start = held_.emplace().mutable_start();
    Write(settings, start->mutable_settings());
    start->set_games(trainer->games());
    if (schedule.games != kNoLimit) start->set_planned_games(schedule.games);
    run_ = TrainingRun::Start(std::move(trainer), schedule, call_.pool, waker);
    is_done_ = run_->has_nothing_to_do();
    return absl::OkStatus();
  }

  absl::StatusOr<Pulled> Pull(v1::TrainResponse& response) override {
    if (held_.has_value()) {
      response = *std::exchange(held_, std::nullopt);
      return Pulled::kMessage;
    }
    if (is_done_) return Pulled::kEnd;
    ASSIGN_OR_RETURN(std::optional<TrainingReport> report, run_->Take());
    if (!report.has_value()) return Pulled::kNothingYet;
    is_done_ = report->done >= 1;
    Write(*report, response.mutable_progress());
    if (!report->checkpoint.empty()) {
      v1::Checkpoint* const checkpoint = held_.emplace().mutable_checkpoint();
      checkpoint->set_games(report->games);
      checkpoint->set_sha256(Sha256Hex(report->checkpoint));
      checkpoint->set_model(std::move(report->checkpoint));
    }
    return Pulled::kMessage;
  }

 private:
  const CallContext call_;
  Lease place_;
  Lease memory_;
  std::shared_ptr<TrainingRun> run_;
  std::optional<v1::TrainResponse> held_;  // To be sent next.
  bool is_done_ = false;
};

absl::StatusOr<TrainingSchedule> ReadSchedule(const v1::TrainRequest& request,
                                              Method method,
                                              const Limits& limits) {
  constexpr uint64_t kUsualGames = 1500;
  constexpr uint64_t kUsualPpoSteps = 30'000'000;
  constexpr uint64_t kUsualPpoReportGames = 2000;
  TrainingSchedule schedule = {.most_games = limits.max_training_games};
  if (method == Method::kPpo)
    schedule.progress_games = schedule.checkpoint_games = kUsualPpoReportGames;
  if (request.has_games()) schedule.games = request.games();
  if (request.has_steps()) schedule.steps = request.steps();
  if (request.has_seconds()) schedule.seconds = request.seconds();
  const bool has_limit =
      request.has_games() || request.has_steps() || request.has_seconds();
  if (!has_limit && method == Method::kPpo) schedule.steps = kUsualPpoSteps;
  if (!has_limit && method != Method::kPpo) schedule.games = kUsualGames;
  if (request.has_progress_games())
    schedule.progress_games = request.progress_games();
  if (request.has_checkpoint_games())
    schedule.checkpoint_games = request.checkpoint_games();
  RETURN_IF_ERROR(CheckRange("games", schedule.games, 1, kNoLimit));
  RETURN_IF_ERROR(CheckRange("steps", schedule.steps, 1, kNoLimit));
  if (!(schedule.seconds.value_or(1) > 0)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "seconds is ", request.seconds(), ", but must be more than 0"));
  }
  RETURN_IF_ERROR(
      CheckRange("progress_games", schedule.progress_games, 1, kNoLimit));
  RETURN_IF_ERROR(
      CheckRange("checkpoint_games", schedule.checkpoint_games, 1, kNoLimit));
  if ((request.has_games() || schedule.games != kNoLimit) &&
      schedule.games > limits.max_training_games) {
    return OverLimit("games in a training", limits.max_training_games,
                     "--max-training-games");
  }
  return schedule;
}

}  // namespace

absl::StatusOr<Work> PlanTraining(const CallContext& /*call*/,
                                  const v1::PlanTrainingRequest& request,
                                  v1::PlanTrainingResponse& response) {
  return Once([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const TrainingSettings settings,
                     ReadSettings(request.settings()));
    Write(settings, response.mutable_settings());
    response.set_file_name(ModelFileName(settings));
    return absl::OkStatus();
  });
}

SourceOr<v1::TrainResponse> Train(const CallContext& call,
                                  const v1::TrainRequest& request,
                                  const Waker& waker) {
  ASSIGN_OR_RETURN(const TrainingSettings settings,
                   ReadSettings(request.settings()));
  ASSIGN_OR_RETURN(const TrainingSchedule schedule,
                   ReadSchedule(request, settings.method, call.limits));
  std::optional<Model> resumed;
  if (request.has_resume_from()) {
    absl::StatusOr<Model> model = DecodeModel(request.resume_from());
    RETURN_IF_ERROR(InField("resume_from", model.status()));
    RETURN_IF_ERROR(
        InField("resume_from", CheckSameSettings(settings, model->settings)));
    resumed = *std::move(model);
  }
  auto source = std::make_unique<TrainSource>(call);
  RETURN_IF_ERROR(source->Start(settings, std::move(resumed), schedule, waker));
  return source;
}

}  // namespace snakepit
