// AnalysisService.Compare, which analysis_calls.h declares.

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "google/protobuf/util/message_differencer.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/results.h"
#include "server/api/game_sink.h"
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

class CompareSink final
    : public GameSink<v1::CompareRequest, v1::CompareResponse> {
 public:
  explicit CompareSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::CompareRequest& request) override {
    RETURN_IF_ERROR(limits_.compared_games().Check(request.planned_games()));
    if (request.has_run()) {
      if (runs_.run_count() == 0) {
        first_run_ = request.run();
        first_run_bytes_ = first_run_.SpaceUsedLong();
      }
      RETURN_IF_ERROR(CheckRange("the number of runs", runs_.run_count() + 1, 1,
                                 kMaxBotsInCall));
      RETURN_IF_ERROR(CheckSameRules(first_run_, request.run()));
      runs_.BeginRun();
    }
    only_asks_for_room_ = runs_.run_count() == 0 && request.games().empty() &&
                          request.planned_games() > 0;
    if (runs_.run_count() == 0 && !only_asks_for_room_)
      return absl::InvalidArgumentError("run must be in the first message");
    games_ += request.games_size();
    return limits_.compared_games().Check(games_);
  }

  // After a pause, this skips the parts of the response that are written.
  absl::StatusOr<Progress> End(v1::CompareResponse& response,
                               ShouldPause should_pause) override {
    if (only_asks_for_room_) return Progress::kDone;
    const size_t bots = runs_.run_count();
    RETURN_IF_ERROR(CheckRange("the number of runs", bots, 2, kMaxBotsInCall));
    if (PairGames(should_pause) == Progress::kPaused) {
      RETURN_IF_ERROR(ReserveMemory());
      return Progress::kPaused;
    }
    if (runs_.tallies().front().games == 0) {
      return absl::InvalidArgumentError(
          "the runs have no seed in common, so no games can be paired");
    }
    for (size_t bot = response.summaries_size(); bot < bots; ++bot) {
      WriteSummary(runs_.tallies()[bot], runs_.games_added(bot),
                   response.add_summaries());
      if (should_pause()) return Progress::kPaused;
    }
    response.set_threshold(SignificanceThreshold(bots));
    int number = 0;
    for (size_t first = 0; first < bots; ++first) {
      for (size_t second = first + 1; second < bots; ++second) {
        if (number++ < response.pairings_size()) continue;
        WritePairing(first, second, response.threshold(),
                     response.add_pairings());
        if (should_pause()) return Progress::kPaused;
      }
    }
    for (const size_t bot : Rank(runs_.tallies())) response.add_ranking(bot);
    return Progress::kDone;
  }

 private:
  absl::StatusOr<Progress> TakeGame(const v1::GameResult& game) override {
    if (!game.has_seed())
      return absl::InvalidArgumentError("games.seed is required");
    ASSIGN_OR_RETURN(const Score score,
                     ReadFinalScore(game.score(), "games.score"));
    RETURN_IF_ERROR(runs_.Add(game.seed(), score));
    return Progress::kDone;
  }

  absl::Status ReserveMemory() override {
    return memory_.Resize(first_run_bytes_ + runs_.bytes());
  }

  Progress PairGames(ShouldPause should_pause) {
    // A seed's work grows with the square of the bots.
    const size_t seeds_between_pauses = kMaxBotsInCall / runs_.run_count();
    for (size_t seeds = 1; runs_.PairNextSeed(); ++seeds) {
      if (seeds % seeds_between_pauses == 0 && should_pause())
        return Progress::kPaused;
    }
    return Progress::kDone;
  }

  void WritePairing(size_t first, size_t second, double threshold,
                    v1::Pairing* message) const {
    const Pairing pairing = runs_.pair(first, second).Judge(threshold);
    message->set_first(first);
    message->set_second(second);
    Write(pairing.fill_rate, message->mutable_fill_rate());
    Write(pairing.apples, message->mutable_apples());
    if (pairing.steps.games > 0) Write(pairing.steps, message->mutable_steps());
    message->set_verdict(ToProto(pairing.verdict));
    if (pairing.decided_by.has_value())
      message->set_decided_by(ToProto(*pairing.decided_by));
    message->set_explanation(Explain(pairing, first, second));
    for (const PairedGame& game : pairing.worst_games) {
      v1::PairedGame* const paired = message->add_worst_games();
      paired->set_seed(game.seed);
      Write(game.first, paired->mutable_first());
      Write(game.second, paired->mutable_second());
    }
  }

  const Limits& limits_;
  Lease memory_;
  v1::Run first_run_;
  size_t first_run_bytes_ = 0;
  bool only_asks_for_room_ = false;
  uint64_t games_ = 0;
  PairedRuns runs_;
};

}  // namespace

std::unique_ptr<Sink<v1::CompareRequest, v1::CompareResponse>> Compare(
    const CallContext& call) {
  return std::make_unique<CompareSink>(call);
}

}  // namespace snakepit
