#include "server/stats/sprt.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/stats/ratings.h"

namespace snakepit {

absl::Status Sprt::CheckBounds(double elo0, double elo1) {
  constexpr double kMostElo = 1000;
  for (const double elo : {elo0, elo1}) {
    if (std::isnan(elo) || std::abs(elo) > kMostElo) {
      return absl::InvalidArgumentError(
          absl::StrFormat("sprt bounds must be from %g to %g Elo, not %g",
                          -kMostElo, kMostElo, elo));
    }
  }
  if (elo0 >= elo1) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "sprt.elo1 (%g) must be greater than sprt.elo0 (%g)", elo1, elo0));
  }
  return absl::OkStatus();
}

Sprt::Sprt(double elo0, double elo1) : elo0_(elo0), elo1_(elo1) {}

void Sprt::Add(double score, std::span<const double> rival_shares) {
  assert(score >= 0 && score <= 1);
  if (decision() != Decision::kOpen) return;
  ++samples_.counts[score];
  samples_.rival_shares.resize(rival_shares.size());
  for (size_t rival = 0; rival < rival_shares.size(); ++rival)
    samples_.rival_shares[rival] += rival_shares[rival];
  Evaluate();
}

absl::Status Sprt::Restore(Samples samples) {
  constexpr double kMostSamples = 1e15;
  double total = 0;
  bool is_possible = true;
  for (const auto& [score, count] : samples.counts) {
    is_possible &=
        score >= 0 && score <= 1 && count >= 1 && count < kMostSamples;
    total += count;
  }
  for (const double sum : samples.rival_shares)
    is_possible &= sum >= 0 && sum <= total;
  if (!is_possible)
    return absl::InvalidArgumentError("no test can have had these samples");
  samples_ = std::move(samples);
  if (total > 0) Evaluate();
  return absl::OkStatus();
}

void Sprt::Evaluate() {
  double samples = 0;
  double total_score = 0;
  for (const auto& [score, count] : samples_.counts) {
    samples += count;
    total_score += score * count;
  }
  const double mean0 = MeanScore(elo0_, samples);
  const double mean1 = MeanScore(elo1_, samples);
  const double misfit0 = Misfit(mean0);
  const double misfit1 = Misfit(mean1);
  llr_ = misfit0 - misfit1;

  // A likelihood ratio of 22,000 adds next to nothing to the test's errors.
  constexpr double kMisfitThatRulesOut = 10;
  const double mean = total_score / samples;
  rules_out_both_ = mean0 < std::min(mean, 0.5) &&
                    std::max(mean, 0.5) < mean1 &&
                    std::min(misfit0, misfit1) >= kMisfitThatRulesOut;
}

// An Elo point is worth less against rivals who are much weaker or stronger. So
// their strength is estimated too, as a generalized test does with whatever its
// hypotheses leave open (Li, Liu and Ying, 2014).
double Sprt::MeanScore(double elo, double count) const {
  if (samples_.rival_shares.empty()) return ExpectedScore(elo);
  double evenness = 0;
  for (const double sum : samples_.rival_shares) {
    const double share = (sum + 0.5) / (count + 1);
    evenness +=
        share * (1 - share) / static_cast<double>(samples_.rival_shares.size());
  }
  // Against a field that always wins or always loses, the test would never end.
  constexpr double kLeastEvenness = 0.02;
  const double share =
      0.5 + std::sqrt(0.25 - std::clamp(evenness, kLeastEvenness, 0.25));
  const double lead = 400 * std::log10(share / (1 - share));
  return 0.5 +
         (ExpectedScore(lead + elo / 2) - ExpectedScore(lead - elo / 2)) / 2;
}

Sprt::Decision Sprt::decision() const {
  if (llr_ >= kUpperBound) return Decision::kElo1;
  if (llr_ <= kLowerBound) return Decision::kElo0;
  return rules_out_both_ ? Decision::kAlike : Decision::kOpen;
}

double Sprt::Misfit(double mean) const {
  // The likeliest distribution divides each score's frequency by
  // 1 + tilt * (score - mean), for the tilt that makes the sum below greatest.
  // At either end of the tilt's range, the rest goes to an unseen 0 or 1.
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  constexpr int kHalvings = 36;
  for (int i = 0; i < kHalvings; ++i) {
    const double tilt = (low + high) / 2;
    double slope = 0;
    for (const auto& [score, samples] : samples_.counts)
      slope += samples * (score - mean) / (1 + tilt * (score - mean));
    (slope > 0 ? low : high) = tilt;
  }
  double misfit = 0;
  for (const auto& [score, samples] : samples_.counts)
    misfit += samples * std::log1p((low + high) / 2 * (score - mean));
  return misfit;
}

}  // namespace snakepit
