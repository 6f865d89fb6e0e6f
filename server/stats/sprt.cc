#include "server/stats/sprt.h"

#include <algorithm>
#include <cassert>
#include <cmath>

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

Sprt::Sprt(double elo0, double elo1)
    : mean0_(ExpectedScore(elo0)), mean1_(ExpectedScore(elo1)) {}

void Sprt::Add(double score) {
  assert(score >= 0 && score <= 1);
  if (decision() != Decision::kOpen) return;
  auto count = std::ranges::lower_bound(counts_, score, {}, &ScoreCount::score);
  if (count == counts_.end() || count->score != score)
    count = counts_.insert(count, {score, 0});
  ++count->samples;
  const double misfit0 = Misfit(mean0_);
  const double misfit1 = Misfit(mean1_);
  llr_ = misfit0 - misfit1;

  // A likelihood ratio of 22,000 adds next to nothing to the test's errors.
  constexpr double kMisfitThatRulesOut = 10;
  total_score_ += score;
  const double mean = total_score_ / ++samples_;
  rules_out_both_ = mean0_ < std::min(mean, 0.5) &&
                    std::max(mean, 0.5) < mean1_ &&
                    std::min(misfit0, misfit1) >= kMisfitThatRulesOut;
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
    for (const auto& [score, samples] : counts_)
      slope += samples * (score - mean) / (1 + tilt * (score - mean));
    (slope > 0 ? low : high) = tilt;
  }
  double misfit = 0;
  for (const auto& [score, samples] : counts_)
    misfit += samples * std::log1p((low + high) / 2 * (score - mean));
  return misfit;
}

}  // namespace snakepit
