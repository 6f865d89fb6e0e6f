#include "server/api/analysis/analysis_calls.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/util/message_differencer.h"
#include "server/api/convert/game.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/stats/comparison.h"

namespace snakepit {
namespace {

// A result in the map of its run, and again when the games are lined up.
constexpr uint64_t kComparedGameBytes = 128;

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

std::string Explain(const Pairing& pairing, size_t first, size_t second) {
  if (pairing.verdict == Verdict::kNotEnoughData)
    return "Not enough data for a verdict.";
  if (!pairing.decided_by.has_value()) return "No difference was found.";
  if (pairing.verdict == Verdict::kSecondIsBetter) std::swap(first, second);
  const std::string lead = absl::StrFormat("%c is better than %c: it ",
                                           static_cast<char>('A' + first),
                                           static_cast<char>('A' + second));
  if (pairing.decided_by == Measure::kFillRate) {
    return absl::StrFormat(
        "%sfills the board more often, by %.1f percentage points.", lead,
        100 * std::abs(pairing.fill_rate.mean));
  }
  if (pairing.decided_by == Measure::kApples) {
    return absl::StrFormat("%seats %.2f more apples a game.", lead,
                           std::abs(pairing.apples.mean));
  }
  return absl::StrFormat("%sneeds %.1f fewer steps to fill the board.", lead,
                         std::abs(pairing.steps.mean));
}

class CompareSink final : public Sink<v1::CompareRequest, v1::CompareResponse> {
 public:
  explicit CompareSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::CompareRequest& request) override {
    if (request.has_run()) {
      if (played_.empty()) first_run_ = request.run();
      RETURN_IF_ERROR(CheckRange("the number of runs", played_.size() + 1, 1,
                                 kMaxBotsInCall));
      RETURN_IF_ERROR(CheckSameRules(first_run_, request.run()));
      played_.emplace_back();
    }
    if (played_.empty())
      return absl::InvalidArgumentError("run must be in the first message");
    games_ += request.games_size();
    RETURN_IF_ERROR(limits_.compared_games().Check(games_));
    RETURN_IF_ERROR(memory_.Resize(first_run_.SpaceUsedLong() +
                                   games_ * kComparedGameBytes));
    for (const v1::GameResult& game : request.games()) {
      if (!game.has_seed())
        return absl::InvalidArgumentError("games.seed is required");
      ASSIGN_OR_RETURN(const Score score,
                       ReadFinalScore(game.score(), "games.score"));
      if (!played_.back().emplace(game.seed(), score).second) {
        return absl::InvalidArgumentError(
            absl::StrCat("seed ", game.seed(), " occurs twice in one run"));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Progress> End(v1::CompareResponse& response,
                               ShouldPause should_pause) override {
    if (seeds_.empty()) {
      RETURN_IF_ERROR(LineUpGames());
      WriteOverview(response);
    }
    // Goes on after the pairings that earlier turns have written.
    int number = 0;
    for (size_t first = 0; first < scores_.size(); ++first) {
      for (size_t second = first + 1; second < scores_.size(); ++second) {
        if (number++ < response.pairings_size()) continue;
        WritePairing(first, second, response.threshold(),
                     response.add_pairings());
        if (should_pause()) return Progress::kPaused;
      }
    }
    return Progress::kDone;
  }

 private:
  absl::Status LineUpGames() {
    RETURN_IF_ERROR(
        CheckRange("the number of runs", played_.size(), 2, kMaxBotsInCall));
    scores_.resize(played_.size());
    for (const auto& game : played_.front()) {
      const uint64_t seed = game.first;
      if (!std::ranges::all_of(
              played_, [&](const auto& run) { return run.contains(seed); }))
        continue;
      seeds_.push_back(seed);
      for (size_t bot = 0; bot < played_.size(); ++bot)
        scores_[bot].push_back(played_[bot][seed]);
    }
    if (!seeds_.empty()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "the runs have no seed in common, so no games can be paired");
  }

  void WriteOverview(v1::CompareResponse& response) const {
    for (size_t bot = 0; bot < scores_.size(); ++bot) {
      Tally tally;
      for (const Score& score : scores_[bot]) tally.Add(score, {});
      WriteSummary(tally, played_[bot].size(), response.add_summaries());
    }
    for (const size_t bot : Rank(scores_)) response.add_ranking(bot);
    response.set_threshold(SignificanceThreshold(scores_.size()));
  }

  void WritePairing(size_t first, size_t second, double threshold,
                    v1::Pairing* message) const {
    const Pairing pairing =
        ComparePair(scores_[first], scores_[second], threshold);
    message->set_first(first);
    message->set_second(second);
    Write(pairing.fill_rate, message->mutable_fill_rate());
    Write(pairing.apples, message->mutable_apples());
    if (pairing.steps.games > 0) Write(pairing.steps, message->mutable_steps());
    message->set_verdict(
        static_cast<v1::Verdict>(static_cast<int>(pairing.verdict) + 1));
    if (pairing.decided_by.has_value()) {
      message->set_decided_by(
          static_cast<v1::Measure>(static_cast<int>(*pairing.decided_by) + 1));
    }
    message->set_explanation(Explain(pairing, first, second));
    for (const size_t game : pairing.worst_games) {
      v1::PairedGame* const paired = message->add_worst_games();
      paired->set_seed(seeds_[game]);
      Write(scores_[first][game], paired->mutable_first());
      Write(scores_[second][game], paired->mutable_second());
    }
  }

  const Limits& limits_;
  Lease memory_;
  v1::Run first_run_;
  uint64_t games_ = 0;
  std::vector<absl::btree_map<uint64_t, Score>>
      played_;  // For each bot, by seed.
  // The seeds that all played, and each bot's scores in that order.
  std::vector<uint64_t> seeds_;
  std::vector<std::vector<Score>> scores_;
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const CallContext& call) {
  return std::make_unique<SummarizeSink>(call);
}

std::unique_ptr<Sink<v1::CompareRequest, v1::CompareResponse>> Compare(
    const CallContext& call) {
  return std::make_unique<CompareSink>(call);
}

}  // namespace snakepit
