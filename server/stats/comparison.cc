#include "server/stats/comparison.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/base/numbers.h"

namespace snakepit {
namespace {

constexpr size_t kWorstGames = 5;

// Fills, apples and steps saved. More is better, and they compare in order.
using Merit = std::tuple<double, double, double>;

bool Filled(const Score& score) { return score.outcome == Outcome::kFilled; }

Merit Gain(const PairedGame& game) {
  const auto& [seed, first, second] = game;
  const auto minus = [](uint64_t a, uint64_t b) {
    return static_cast<double>(a) - static_cast<double>(b);
  };
  return {
      minus(Filled(second) ? 1 : 0, Filled(first) ? 1 : 0),
      minus(second.apples, first.apples),
      Filled(first) && Filled(second) ? minus(first.steps, second.steps) : 0};
}

std::string LettersOfBot(size_t bot) {
  const std::string lead = bot < 26 ? "" : LettersOfBot(bot / 26 - 1);
  return lead + static_cast<char>('A' + bot % 26);
}

void SetVerdict(double threshold, Pairing& pairing) {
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

void PairTally::Add(const PairedGame& game) {
  const Merit gain = Gain(game);
  const auto [more_fills, more_apples, steps_saved] = gain;
  ++games_;
  only_first_filled_ += more_fills < 0 ? 1 : 0;
  only_second_filled_ += more_fills > 0 ? 1 : 0;
  apples_.Add(more_apples);
  if (Filled(game.first) && Filled(game.second)) steps_.Add(-steps_saved);

  const bool is_full = worst_games_.size() == kWorstGames;
  if (gain >= (is_full ? Gain(worst_games_.back()) : Merit())) return;
  if (is_full) worst_games_.pop_back();
  worst_games_.insert(std::ranges::upper_bound(worst_games_, gain, {}, Gain),
                      game);
}

Pairing PairTally::Judge(double threshold) const {
  Pairing pairing;
  pairing.fill_rate =
      RateDifference(only_first_filled_, only_second_filled_, games_);
  pairing.apples = apples_.Test();
  pairing.steps = steps_.Test();
  pairing.worst_games = worst_games_;
  SetVerdict(threshold, pairing);
  return pairing;
}

std::string Explain(const Pairing& pairing, size_t first, size_t second) {
  if (pairing.verdict == Verdict::kNotEnoughData)
    return "Not enough data for a verdict.";
  if (!pairing.decided_by.has_value()) return "No difference was found.";
  if (pairing.verdict == Verdict::kSecondIsBetter) std::swap(first, second);
  const std::string lead = absl::StrFormat(
      "%s is better than %s: it ", LettersOfBot(first), LettersOfBot(second));
  if (pairing.decided_by == Measure::kFillRate) {
    return absl::StrFormat(
        "%sfills the board more often, by %.1f percentage points.", lead,
        100 * std::abs(pairing.fill_rate.mean));
  }
  if (pairing.decided_by == Measure::kApples) {
    return absl::StrFormat("%seats %s more apples a game.", lead,
                           Grouped(std::abs(pairing.apples.mean), 2));
  }
  return absl::StrFormat("%sneeds %s fewer steps to fill the board.", lead,
                         Grouped(std::abs(pairing.steps.mean), 1));
}

std::vector<size_t> Rank(std::span<const Tally> bots) {
  // Steps matter only between equal fill counts, where sums order as means do.
  std::vector<Merit> totals;
  for (const Tally& bot : bots) {
    totals.emplace_back(bot.GamesWith(Outcome::kFilled), bot.apples.sum(),
                        -bot.filled_steps.sum());
  }
  std::vector<size_t> order(bots.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](size_t a, size_t b) {
    return totals[a] == totals[b] ? a < b : totals[a] > totals[b];
  });
  return order;
}

}  // namespace snakepit
