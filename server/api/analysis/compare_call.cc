// AnalysisService.Compare, which analysis_calls.h declares.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/util/message_differencer.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/stats/comparison.h"
#include "server/stats/paired_runs.h"

namespace snakepit {
namespace {

absl::Status CheckSameRules(const v1::Run& first, const v1::Run& other) {
  std::string differences;
  {
    google::protobuf::util::MessageDifferencer differencer;
    differencer.ReportDifferencesToString(&differences);
    differencer.Compare(first.rules(), other.rules());
  }
  if (first.rules_version() != other.rules_version())
    differences = "rules_version";
  if (differences.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      Quote(first.bot().name()), " and ", Quote(other.bot().name()),
      " played under different rules, so their games cannot be paired: ",
      Quote(differences.substr(0, differences.find('\n')))));
}

void Write(const Difference& difference, v1::Difference* message) {
  message->set_games(difference.games);
  message->set_mean(difference.mean);
  if (difference.interval.has_value())
    Write(*difference.interval, message->mutable_interval());
  message->set_p_value(difference.p_value);
}

class CompareSink final : public Sink<v1::CompareRequest, v1::CompareResponse> {
 public:
  explicit CompareSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::CompareRequest& request) override {
    if (request.has_run()) {
      if (runs_.empty()) first_run_ = request.run();
      RETURN_IF_ERROR(CheckRange("the number of runs", runs_.size() + 1, 1,
                                 kMaxBotsInCall));
      RETURN_IF_ERROR(CheckSameRules(first_run_, request.run()));
      runs_.emplace_back();
    }
    if (runs_.empty())
      return absl::InvalidArgumentError("run must be in the first message");
    games_ += request.games_size();
    RETURN_IF_ERROR(limits_.compared_games().Check(games_));
    RETURN_IF_ERROR(
        memory_.Resize(first_run_.SpaceUsedLong() + games_ * kPairedGameBytes));
    for (const v1::GameResult& game : request.games()) {
      if (!game.has_seed())
        return absl::InvalidArgumentError("games.seed is required");
      ASSIGN_OR_RETURN(const Score score,
                       ReadFinalScore(game.score(), "games.score"));
      RETURN_IF_ERROR(runs_.back().Add(game.seed(), score));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Progress> End(v1::CompareResponse& response,
                               ShouldPause should_pause) override {
    if (!paired_.has_value()) {
      RETURN_IF_ERROR(
          CheckRange("the number of runs", runs_.size(), 2, kMaxBotsInCall));
      ASSIGN_OR_RETURN(paired_, PairBySeed(runs_));
      WriteOverview(response);
    }
    // After a pause, this skips the pairings that are already written.
    int number = 0;
    for (size_t first = 0; first < runs_.size(); ++first) {
      for (size_t second = first + 1; second < runs_.size(); ++second) {
        if (number++ < response.pairings_size()) continue;
        WritePairing(first, second, response.threshold(),
                     response.add_pairings());
        if (should_pause()) return Progress::kPaused;
      }
    }
    return Progress::kDone;
  }

 private:
  void WriteOverview(v1::CompareResponse& response) const {
    for (size_t bot = 0; bot < runs_.size(); ++bot) {
      Tally tally;
      for (const Score& score : paired_->scores[bot]) tally.Add(score, {});
      WriteSummary(tally, runs_[bot].size(), response.add_summaries());
    }
    for (const size_t bot : Rank(paired_->scores)) response.add_ranking(bot);
    response.set_threshold(SignificanceThreshold(runs_.size()));
  }

  void WritePairing(size_t first, size_t second, double threshold,
                    v1::Pairing* message) const {
    const Pairing pairing =
        ComparePair(paired_->scores[first], paired_->scores[second], threshold);
    message->set_first(first);
    message->set_second(second);
    Write(pairing.fill_rate, message->mutable_fill_rate());
    Write(pairing.apples, message->mutable_apples());
    if (pairing.steps.games > 0) Write(pairing.steps, message->mutable_steps());
    message->set_verdict(ToProto(pairing.verdict));
    if (pairing.decided_by.has_value())
      message->set_decided_by(ToProto(*pairing.decided_by));
    message->set_explanation(Explain(pairing, first, second));
    for (const size_t game : pairing.worst_games) {
      v1::PairedGame* const paired = message->add_worst_games();
      paired->set_seed(paired_->seeds[game]);
      Write(paired_->scores[first][game], paired->mutable_first());
      Write(paired_->scores[second][game], paired->mutable_second());
    }
  }

  const Limits& limits_;
  Lease memory_;
  v1::Run first_run_;
  uint64_t games_ = 0;
  std::vector<RunScores> runs_;
  std::optional<PairedRuns> paired_;  // Set once the last request is in.
};

}  // namespace

std::unique_ptr<Sink<v1::CompareRequest, v1::CompareResponse>> Compare(
    const CallContext& call) {
  return std::make_unique<CompareSink>(call);
}

}  // namespace snakepit
