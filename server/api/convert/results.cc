#include "server/api/convert/results.h"

#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

absl::StatusOr<Seeds> ReadAnySeeds(const v1::Seeds& message) {
  if (message.has_hidden_count()) {
    if (!message.ranges().empty()) {
      return absl::InvalidArgumentError("set ranges or hidden_count, not both");
    }
    RETURN_IF_ERROR(
        CheckRange("hidden_count", message.hidden_count(), 1, kNoLimit));
    return Seeds::Hidden(message.hidden_count());
  }
  std::vector<SeedRange> ranges;
  for (const v1::SeedRange& range : message.ranges()) {
    if (!range.has_first())
      return absl::InvalidArgumentError("every range needs `first`");
    ranges.push_back(
        {range.first(), range.has_last() ? range.last() : range.first()});
  }
  if (ranges.empty()) ranges.push_back({1, 100});
  return Seeds::Given(std::move(ranges));
}

}  // namespace

void Write(const Distribution& values, v1::Distribution* message) {
  message->set_count(values.count);
  message->set_mean(values.mean);
  if (values.mean_interval.has_value()) {
    Write(*values.mean_interval, message->mutable_mean_interval());
  }
  if (values.standard_deviation.has_value()) {
    message->set_standard_deviation(*values.standard_deviation);
  }
  message->set_min(values.min);
  message->set_p5(values.p5);
  message->set_p25(values.p25);
  message->set_median(values.median);
  message->set_p75(values.p75);
  message->set_p95(values.p95);
  message->set_max(values.max);
}

absl::StatusOr<Seeds> ReadSeeds(const v1::Seeds& message,
                                const Limits& limits) {
  absl::StatusOr<Seeds> seeds = ReadAnySeeds(message);
  RETURN_IF_ERROR(InField("seeds", seeds.status()));
  RETURN_IF_ERROR(limits.games().Check(seeds->count()));
  return seeds;
}

absl::StatusOr<std::vector<Counter>> ReadCounters(
    const google::protobuf::RepeatedPtrField<v1::Counter>& list,
    std::set<std::string>& names) {
  constexpr size_t kMaxNames = 16;
  RETURN_IF_ERROR(
      CheckRange("the number of counters", list.size(), 0, kMaxNames));
  std::vector<Counter> counters;
  for (const v1::Counter& counter : list) {
    const std::string& name = counter.name();
    if (name.empty() || name.size() > 64 ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") !=
            std::string::npos) {
      return absl::InvalidArgumentError(
          absl::StrCat("a counter is named ", Quote(name),
                       ", but must have 1 to 64 of a-z, 0-9 and _"));
    }
    names.insert(name);
    RETURN_IF_ERROR(
        CheckRange("the number of counter names", names.size(), 0, kMaxNames));
    counters.push_back({name, counter.value()});
  }
  return counters;
}

void Write(Interval interval, v1::Interval* message) {
  message->set_low(interval.low);
  message->set_high(interval.high);
}

void WriteRun(const Setup& setup, const Seeds& seeds, v1::Run* message) {
  message->set_rules_version(kRulesVersion);
  Write(setup, message->mutable_rules());
  message->set_seed_kind(seeds.hidden() ? v1::SEED_KIND_HIDDEN
                                        : v1::SEED_KIND_GIVEN);
  message->set_planned_games(seeds.count());
  message->set_server_version(SNAKEPIT_VERSION);
}

void Write(const GameResult& result, v1::GameResult* message) {
  message->set_index(result.index);
  message->set_seed(result.seed);
  Write(result.score, message->mutable_score());
  Write(result.counters, message->mutable_counters());
  message->mutable_apple_steps()->Add(result.apple_steps.begin(),
                                      result.apple_steps.end());
  Write(result.walls, message->mutable_walls());
  message->set_error(result.error);
}

void WriteSummary(const Tally& tally, uint64_t planned_games,
                  v1::Summary* message) {
  message->set_games(tally.games);
  message->set_partial(tally.games < planned_games);
  message->set_total_steps(tally.total_steps);
  for (const Outcome outcome : kFinalOutcomes) {
    v1::OutcomeCount* const count = message->add_outcomes();
    count->set_outcome(ToProto(outcome));
    count->set_games(tally.GamesWith(outcome));
  }
  if (tally.games == 0) return;
  message->set_fill_rate(tally.FillRate());
  Write(tally.FillRateInterval(), message->mutable_fill_rate_interval());
  if (const auto values = tally.apples.Describe())
    Write(*values, message->mutable_apples());
  if (const auto values = tally.filled_steps.Describe()) {
    Write(*values, message->mutable_filled_steps());
  }
  if (const auto values = tally.direction_changes.Describe()) {
    Write(*values, message->mutable_direction_changes());
  }
  if (const auto values = tally.steps.Describe())
    Write(*values, message->mutable_steps());
  for (const auto& [name, histogram] : tally.counters) {
    v1::CounterSummary* const counter = message->add_counters();
    counter->set_name(name);
    if (const auto values = histogram.Describe())
      Write(*values, counter->mutable_values());
  }
}

void Write(const Mistake& mistake, const char* when, v1::Mistake* message) {
  static_assert(static_cast<int>(Mistake::Kind::kWeakMove) + 1 ==
                v1::MISTAKE_KIND_WEAK_MOVE);
  message->set_turn(mistake.turn);
  message->set_played(ToProto(mistake.played));
  for (const Direction move : mistake.better)
    message->add_better(ToProto(move));
  message->set_proven(mistake.is_proven);
  message->set_kind(
      static_cast<v1::MistakeKind>(static_cast<int>(mistake.kind) + 1));
  for (const std::string& moves : mistake.line) message->add_line(moves);
  message->set_explanation(Explain(mistake, when));
}

}  // namespace snakepit
