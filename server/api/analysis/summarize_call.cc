// AnalysisService.Summarize, which analysis_calls.h declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/api/convert/results.h"
#include "server/api/game_sink.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/play/score_checker.h"
#include "server/stats/tally.h"

namespace snakepit {
namespace {

std::string DescribeScore(const Score& score) {
  v1::Score message;
  Write(score, &message);
  return absl::StrCat("{", message.ShortDebugString(), "}");
}

class SummarizeSink final
    : public GameSink<v1::SummarizeRequest, v1::SummarizeResponse> {
 public:
  explicit SummarizeSink(const CallContext& call)
      : call_(call), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::SummarizeRequest& request) override {
    RETURN_IF_ERROR(
        call_.limits.games().Check(tally_.games + request.games_size()));
    planned_games_ = std::max(planned_games_, request.planned_games());
    if (request.has_run()) {
      RETURN_IF_ERROR(CheckRange("run.rules_version",
                                 request.run().rules_version(), 1,
                                 kRulesVersion));
      ASSIGN_OR_RETURN(Setup setup, ReadRecordedRules(request.run().rules()));
      checker_.emplace(std::move(setup), call_.limits.max_moves,
                       [this] { return call_.LeaseMemory(); });
    }
    if (!request.has_chunk()) return absl::OkStatus();
    if (!checker_.has_value())
      return absl::InvalidArgumentError("run must come before a chunk");
    return checker_->AddMoves(request.chunk().moves(),
                              request.chunk().rival_moves());
  }

  absl::StatusOr<Progress> End(v1::SummarizeResponse& response,
                               ShouldPause /*should_pause*/) override {
    WriteSummary(tally_, planned_games_, response.mutable_summary());
    return Progress::kDone;
  }

 private:
  absl::StatusOr<Progress> TakeGame(const v1::GameResult& game) override {
    ASSIGN_OR_RETURN(const Score score,
                     ReadFinalScore(game.score(), "games.score"));
    if (checker_.has_value() && (game.has_moves() || checker_->has_moves())) {
      if (!game.has_seed())
        return absl::InvalidArgumentError("games.seed is required");
      const absl::StatusOr<Progress> progress = Check(game, score);
      if (!progress.ok()) {
        return InField(absl::StrCat("the game on seed ", game.seed()),
                       progress.status());
      }
      if (*progress == Progress::kPaused) return Progress::kPaused;
    }
    ASSIGN_OR_RETURN(const auto counters,
                     ReadCounters(game.counters(), counter_names_));
    tally_.Add(score, counters);
    return Progress::kDone;
  }

  absl::StatusOr<Progress> Check(const v1::GameResult& game,
                                 const Score& claimed) {
    if (!checker_->is_playing()) {
      RETURN_IF_ERROR(
          checker_->AddMoves(game.moves().moves(), game.moves().rival_moves()));
    }
    ASSIGN_OR_RETURN(const auto played,
                     checker_->PlayOn(game.seed(), claimed.outcome));
    if (!played.has_value()) return Progress::kPaused;
    if (*played == claimed) return Progress::kDone;
    return absl::InvalidArgumentError(
        absl::StrCat("it claims ", DescribeScore(claimed),
                     ", but its moves give ", DescribeScore(*played)));
  }

  absl::Status ReserveMemory() override {
    return memory_.Resize(tally_.bytes() +
                          (checker_.has_value() ? checker_->bytes() : 0));
  }

  const CallContext call_;
  Lease memory_;
  uint64_t planned_games_ = 0;
  std::set<std::string> counter_names_;
  Tally tally_;
  std::optional<ScoreChecker> checker_;  // Set by a request with a run.
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const CallContext& call) {
  return std::make_unique<SummarizeSink>(call);
}

}  // namespace snakepit
