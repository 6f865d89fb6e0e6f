// AnalysisService.Diagnose, which analysis_calls.h declares.

#include <memory>
#include <optional>

#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/api/convert/results.h"
#include "server/base/status_macros.h"
#include "server/solo/play/diagnosis.h"
#include "server/solo/play/review.h"

namespace snakepit {
namespace {

class DiagnoseSink final
    : public Sink<v1::DiagnoseRequest, v1::DiagnoseResponse> {
 public:
  explicit DiagnoseSink(const CallContext& call)
      : reader_(call, ReplayReader::Purpose::kToLookAt) {}

  absl::Status Push(const v1::DiagnoseRequest& request) override {
    reviews_ |= request.review();
    return reader_.Push(request);
  }

  absl::StatusOr<Progress> Digest(const v1::DiagnoseRequest& /*request*/,
                                  ShouldPause should_pause) override {
    return reader_.Digest(should_pause);
  }

  absl::StatusOr<Progress> End(v1::DiagnoseResponse& response,
                               ShouldPause should_pause) override {
    if (!finder_.has_value()) {
      ASSIGN_OR_RETURN(replay_, reader_.Finish());
      const Game& end = replay_->end();
      WriteEnd(end, response);
      if (end.score().outcome == Outcome::kFilled) return Progress::kDone;
      finder_.emplace(replay_->start, end, replay_->moves);
    }
    if (!review_.has_value()) {
      if (!finder_->Search(should_pause)) return Progress::kPaused;
      const std::optional<Game>& state = finder_->last_reachable();
      if (state.has_value()) Write(*state, response.mutable_last_reachable());
      const Game& end = replay_->end();
      const bool has_crashed = end.steps_moved() < end.score().steps;
      if (!reviews_ || !has_crashed) return Progress::kDone;
      review_.emplace(replay_->start, replay_->moves,
                      state.has_value() ? state->score().steps : 0);
    }
    if (!review_->Search(should_pause)) return Progress::kPaused;
    if (const auto& loss = review_->loss())
      Write(*loss, "After step", response.mutable_loss());
    return Progress::kDone;
  }

 private:
  void WriteEnd(const Game& end, v1::DiagnoseResponse& response) const {
    const MoveLog& moves = replay_->moves[kPlayer];
    Write(end, response.mutable_end());
    response.set_cause(DescribeEnd(end, moves));
    if (end.score().outcome != Outcome::kStarved) return;
    if (const auto route = FindRepeatingRoute(end, moves)) {
      v1::RepeatingRoute* const message = response.mutable_repeating_route();
      message->set_from_step(route->from_step);
      message->mutable_start()->set_x(route->start.x);
      message->mutable_start()->set_y(route->start.y);
      message->set_moves(route->moves);
    }
  }

  ReplayReader reader_;
  std::optional<CheckedReplay> replay_;
  std::optional<TrapFinder> finder_;
  bool reviews_ = false;
  std::optional<SoloReview> review_;
};

}  // namespace

std::unique_ptr<Sink<v1::DiagnoseRequest, v1::DiagnoseResponse>> Diagnose(
    const CallContext& call) {
  return std::make_unique<DiagnoseSink>(call);
}

}  // namespace snakepit
