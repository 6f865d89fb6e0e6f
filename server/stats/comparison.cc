#include "server/stats/comparison.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"

namespace snakepit {
namespace {

constexpr size_t kWorstGames = 5;

// Fills, apples and steps saved. More is better, and they compare in order.
using Merit = std::tuple<double, double, double>;

bool Filled(const Score& score) { return score.outcome == Outcome::kFilled; }

Merit Gain(const Score& first, const Score& second) {
  const auto minus = [](uint64_t a, uint64_t b) {
    return static_cast<double>(a) - static_cast<double>(b);
  };
  return {
      minus(Filled(second) ? 1 : 0, Filled(first) ? 1 : 0),
      minus(second.apples, first.apples),
      Filled(first) && Filled(second) ? minus(first.steps, second.steps) : 0};
}

void Judge(double threshold, Pairing& pairing) {
  for (const auto& [measure, difference] :
       {std::pair(Measure::kFillRate, pairing.fill_rate),
        std::pair(Measure::kApples, pairing.apples),
        std::pair(Measure::kSteps, pairing.steps)}) {
    if (difference.p_value > threshold) continue;
    const bool second_is_better =
        (difference.mean > 0) != (measure == Measure::kSteps);
    pairing.verdict =
        second_is_better ? Verdict::kSecondIsBetter : Verdict::kFirstIsBetter;
    pairing.decided_by = measure;
    return;
  }
  // The least p-value that n games can give is that of n wins in a row.
  if (std::exp2(1 - static_cast<double>(pairing.apples.games)) > threshold) {
    pairing.verdict = Verdict::kNotEnoughData;
  }
}

}  // namespace

double SignificanceThreshold(size_t bots) {
  const size_t pairs = bots * (bots - 1) / 2;
  return 0.05 / static_cast<double>(3 * pairs);
}

Pairing ComparePair(std::span<const Score> first, std::span<const Score> second,
                    double threshold) {
  uint64_t only_first = 0;
  uint64_t only_second = 0;
  std::vector<double> apples;
  std::vector<double> steps;
  std::vector<std::pair<Merit, size_t>> worse;
  for (size_t game = 0; game < first.size(); ++game) {
    const Merit gain = Gain(first[game], second[game]);
    const auto [more_fills, more_apples, steps_saved] = gain;
    only_first += more_fills < 0 ? 1 : 0;
    only_second += more_fills > 0 ? 1 : 0;
    apples.push_back(more_apples);
    if (Filled(first[game]) && Filled(second[game]))
      steps.push_back(-steps_saved);
    if (gain < Merit()) worse.emplace_back(gain, game);
  }
  Pairing pairing;
  pairing.fill_rate = RateDifference(only_first, only_second, first.size());
  pairing.apples = MeanDifference(apples);
  pairing.steps = MeanDifference(steps);
  Judge(threshold, pairing);
  const size_t shown = std::min(kWorstGames, worse.size());
  std::ranges::partial_sort(worse, worse.begin() + shown);
  for (size_t i = 0; i < shown; ++i)
    pairing.worst_games.push_back(worse[i].second);
  return pairing;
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

std::vector<size_t> Rank(std::span<const std::vector<Score>> bots) {
  // Steps matter only between equal fill counts, where sums order as means do.
  std::vector<Merit> totals(bots.size());
  for (size_t bot = 0; bot < bots.size(); ++bot) {
    auto& [fills, apples, steps_saved] = totals[bot];
    for (const Score& score : bots[bot]) {
      fills += Filled(score) ? 1 : 0;
      apples += static_cast<double>(score.apples);
      steps_saved -= Filled(score) ? static_cast<double>(score.steps) : 0;
    }
  }
  std::vector<size_t> order(bots.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](size_t a, size_t b) {
    return totals[a] == totals[b] ? a < b : totals[a] > totals[b];
  });
  return order;
}

}  // namespace snakepit
