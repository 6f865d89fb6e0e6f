// ImprovementService.Tune, which improvement_calls.h declares.

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/api/improvement/improvement_calls.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/catalog/tuned_name.h"
#include "server/stats/spsa.h"

namespace snakepit {
namespace {

constexpr uint32_t kTuningVersion = 1;
constexpr double kShareOfLastTest = 0.2;
// Both lie far from the seeds that people test on.
constexpr uint64_t kFirstSearchSeed = 1'000'000'000;
constexpr uint64_t kFirstTestSeed = 1'000'000'000'000;

absl::Status CheckTunedParameter(const v1::TunedParameter& parameter) {
  constexpr double kLargest = 1e12;
  const double low = parameter.low();
  const double high = parameter.high();
  if (!IsPlainName(parameter.name()) || parameter.name().size() > 64)
    return absl::InvalidArgumentError(
        "a name must be up to 64 letters, digits and _");
  if (!(low > -kLargest && high < kLargest && high - low > 1 / kLargest))
    return absl::InvalidArgumentError(
        "its range must rise, from LOW to HIGH, within 1e12 of 0");
  if (parameter.is_whole() &&
      (low != std::floor(low) || high != std::floor(high)))
    return absl::InvalidArgumentError("whole numbers need whole bounds");
  return absl::OkStatus();
}

absl::StatusOr<Spsa> StartSearch(const v1::TuningSettings& settings) {
  RETURN_IF_ERROR(CheckRange("the length of the bot's name",
                             settings.bot().size(), 1, 1024));
  RETURN_IF_ERROR(CheckRange("the number of parameters",
                             settings.parameters_size(), 1, 64));
  RETURN_IF_ERROR(CheckRange("games", settings.games(), 20, 100'000'000));
  std::set<std::string> names;
  std::vector<Spsa::Range> ranges;
  Spsa::Values start;
  for (const v1::TunedParameter& parameter : settings.parameters()) {
    const std::string subject = "the parameter " + Quote(parameter.name());
    RETURN_IF_ERROR(InField(subject, CheckTunedParameter(parameter)));
    if (!names.insert(parameter.name()).second)
      return InvalidField(subject, "is given twice");
    ranges.push_back({parameter.low(), parameter.high(), parameter.is_whole()});
    start.push_back(ValueIn(settings.bot(), parameter.name())
                        .value_or((parameter.low() + parameter.high()) / 2));
  }
  return Spsa(ranges, start, settings.games() * (1 - kShareOfLastTest));
}

v1::Variant VariantOf(const v1::TuningSettings& settings,
                      const Spsa::Values& values) {
  v1::Variant variant;
  variant.set_name(settings.bot());
  for (const double value : values) {
    variant.set_name(
        WithValue(variant.name(),
                  settings.parameters(variant.values_size()).name(), value));
    variant.add_values(value);
  }
  return variant;
}

// By apples, and among games that are all filled, by steps.
double LeadIn(const v1::CompareResponse& solo) {
  const v1::Pairing& pairing = solo.pairings(0);
  const v1::Summary& first = solo.summaries(0);
  if (pairing.apples().mean() != 0)
    return pairing.apples().mean() / (first.apples().mean() + 1);
  return -pairing.steps().mean() / (first.filled_steps().mean() + 1);
}

// By the snakes outlived. Where neither outlives any, length shows the way.
double LeadIn(const v1::BattleSummary& battles) {
  double lead = 0;
  double outlived = 0;
  for (const v1::HeadToHead& pair : battles.pairs()) {
    if (pair.first() > 1) continue;
    const double ahead = static_cast<double>(pair.first_ahead());
    lead += (ahead - static_cast<double>(pair.second_ahead())) *
            (pair.first() == 1 ? 1 : -1);
    outlived += ahead + static_cast<double>(pair.second() == 1 ? battles.games()
                                                               : pair.tied());
  }
  if (outlived > 0) return lead / static_cast<double>(battles.games());
  const double first = battles.bots(0).length().mean();
  return (battles.bots(1).length().mean() - first) / (first + 1);
}

absl::StatusOr<v1::TuningRound> RoundOf(const v1::TuneRequest& request,
                                        uint32_t seeds) {
  const v1::CompareResponse& solo = request.solo();
  if ((solo.pairings_size() != 1 || solo.summaries_size() != 2) &&
      request.battle().bots_size() < 2)
    return InvalidField("outcome", "must be that of two bots");
  v1::TuningRound round;
  round.set_seeds(seeds);
  round.set_games(request.has_solo() ? 2 * solo.summaries(0).games()
                                     : request.battle().games());
  if (round.games() > 0)
    round.set_lead(request.has_solo() ? LeadIn(solo)
                                      : LeadIn(request.battle()));
  return round;
}

absl::Status AddRound(v1::TuningRound& round, Spsa& search) {
  if (search.is_done() || round.games() == 0 || round.seeds() == 0 ||
      !(std::abs(round.lead()) < 1e9))
    return InvalidField("rounds",
                        "has one that this tuning cannot have played");
  search.Add({round.games(), round.seeds(), round.lead()});
  const Spsa::Values centre = search.Centre();
  round.mutable_values()->Assign(centre.begin(), centre.end());
  return absl::OkStatus();
}

void Conclude(const v1::TuneRequest& request, uint32_t games,
              bool has_seen_difference, v1::Tuning& tuning) {
  std::string figures;
  if (request.has_solo()) {
    const v1::Pairing& pairing = request.solo().pairings(0);
    tuning.set_verdict(pairing.verdict());
    figures = absl::StrFormat("%+.1f apples a game", pairing.apples().mean());
    if (pairing.has_steps())
      absl::StrAppendFormat(&figures, ", and %+.0f steps to fill the board",
                            pairing.steps().mean());
  } else {
    const v1::BattleBotSummary& best = request.battle().bots(1);
    tuning.set_verdict(best.verdict());
    tuning.set_elo(best.elo());
    *tuning.mutable_elo_interval() = best.elo_interval();
    figures =
        absl::StrFormat("%+.0f Elo (%+.0f to %+.0f)", best.elo(),
                        best.elo_interval().low(), best.elo_interval().high());
  }
  tuning.set_conclusion(absl::StrCat(
      tuning.verdict() == v1::VERDICT_SECOND_IS_BETTER
          ? "The tuned bot is better than the start"
          : "The tuning gained nothing that its test could show, so keep the "
            "start",
      ": ", figures, ", in ", games, " games on fresh seeds.",
      has_seen_difference
          ? ""
          : " No values made any difference. Does the bot read them?"));
}

absl::Status TuneOneStep(const v1::TuneRequest& request, v1::Tuning& tuning) {
  tuning = request.tuning();
  if (tuning.format_version() > kTuningVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat("the tuning's format_version is ", tuning.format_version(),
                     ", but this release reads only ", kTuningVersion));
  }
  tuning.set_format_version(kTuningVersion);
  v1::TuningSettings& settings = *tuning.mutable_settings();
  if (settings.games() == 0) settings.set_games(2000);
  ASSIGN_OR_RETURN(Spsa search, StartSearch(settings));
  const Spsa::Values start = search.Centre();
  for (v1::TuningRound& round : *tuning.mutable_rounds())
    RETURN_IF_ERROR(AddRound(round, search));
  tuning.clear_next();
  if (request.outcome_case() != v1::TuneRequest::OUTCOME_NOT_SET) {
    ASSIGN_OR_RETURN(v1::TuningRound round, RoundOf(request, search.seeds()));
    if (search.is_done()) {
      Conclude(request, round.games(), search.has_seen_difference(), tuning);
    } else {
      RETURN_IF_ERROR(AddRound(*tuning.add_rounds() = round, search));
    }
  }
  const v1::Variant best = VariantOf(settings, search.Best());
  tuning.set_best(best.name());
  *tuning.mutable_best_values() = best.values();
  if (!tuning.conclusion().empty()) return absl::OkStatus();

  v1::Trial& trial = *tuning.mutable_next();
  trial.set_is_last(search.is_done());
  uint64_t first_seed = kFirstSearchSeed;
  uint32_t seeds = search.seeds();
  if (trial.is_last()) {
    const bool needs_values =
        std::ranges::any_of(settings.parameters(), [&](const auto& parameter) {
          return HasPlaceFor(settings.bot(), parameter.name());
        });
    *trial.add_bots() =
        VariantOf(settings, needs_values ? start : Spsa::Values());
    *trial.add_bots() = best;
    first_seed = kFirstTestSeed;
    seeds = search.SeedsFor(settings.games() * kShareOfLastTest);
  } else {
    for (const Spsa::Values& values : search.Variants())
      *trial.add_bots() = VariantOf(settings, values);
    for (const v1::TuningRound& round : tuning.rounds())
      first_seed += round.seeds();
  }
  v1::SeedRange* const range = trial.mutable_seeds()->add_ranges();
  range->set_first(first_seed);
  range->set_last(first_seed + seeds - 1);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Work> Tune(const CallContext& /*call*/,
                          const v1::TuneRequest& request,
                          v1::TuneResponse& response) {
  return Once([&] { return TuneOneStep(request, *response.mutable_tuning()); });
}

}  // namespace snakepit
