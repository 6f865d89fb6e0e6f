// AnalysisService.Summarize, which analysis_calls.h declares.

#include <algorithm>
#include <memory>
#include <set>
#include <string>

#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/results.h"
#include "server/base/status_macros.h"
#include "server/stats/tally.h"

namespace snakepit {
namespace {

class SummarizeSink final
    : public Sink<v1::SummarizeRequest, v1::SummarizeResponse> {
 public:
  explicit SummarizeSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::SummarizeRequest& request) override {
    RETURN_IF_ERROR(limits_.games().Check(tally_.games + request.games_size()));
    planned_games_ = std::max(planned_games_, request.planned_games());
    for (const v1::GameResult& game : request.games()) {
      ASSIGN_OR_RETURN(const Score score,
                       ReadFinalScore(game.score(), "games.score"));
      ASSIGN_OR_RETURN(const auto counters,
                       ReadCounters(game.counters(), counter_names_));
      tally_.Add(score, counters);
    }
    return memory_.Resize(tally_.bytes());
  }

  absl::StatusOr<Progress> End(v1::SummarizeResponse& response,
                               ShouldPause /*should_pause*/) override {
    WriteSummary(tally_, planned_games_, response.mutable_summary());
    return Progress::kDone;
  }

 private:
  const Limits& limits_;
  Lease memory_;
  uint64_t planned_games_ = 0;
  std::set<std::string> counter_names_;
  Tally tally_;
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const CallContext& call) {
  return std::make_unique<SummarizeSink>(call);
}

}  // namespace snakepit
