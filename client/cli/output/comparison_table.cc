#include "client/cli/output/comparison_table.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/output/summary_table.h"

namespace snakepit::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string Label(uint32_t bot) { return {static_cast<char>('A' + bot)}; }

std::string Signed(double value, int decimals) {
  return (value < 0 ? "-" : "+") + Grouped(std::abs(value), decimals);
}

std::vector<std::string> DifferenceRow(const std::string& label,
                                       std::string first, std::string second,
                                       const v1::Difference& difference,
                                       double scale, int decimals) {
  const v1::Interval& interval = difference.interval();
  return {label,
          std::move(first),
          std::move(second),
          difference.games() > 0 ? Signed(scale * difference.mean(), decimals)
                                 : "-",
          difference.has_interval()
              ? absl::StrCat(Signed(scale * interval.low(), decimals), " to ",
                             Signed(scale * interval.high(), decimals))
              : "not enough data",
          Grouped(difference.games())};
}

std::string PairTable(const v1::CompareResponse& comparison) {
  const v1::Summary& a = comparison.summaries(0);
  const v1::Summary& b = comparison.summaries(1);
  const v1::Pairing& pairing = comparison.pairings(0);
  const Rows figures = {
      {"", "A", "B", "B - A", "95% interval", "paired games"},
      DifferenceRow("fill rate", Percent(a.fill_rate()), Percent(b.fill_rate()),
                    pairing.fill_rate(), 100, 1),
      DifferenceRow("apples", Mean(a.apples()), Mean(b.apples()),
                    pairing.apples(), 1, 2),
      DifferenceRow("steps of filled games", Mean(a.filled_steps()),
                    Mean(b.filled_steps()), pairing.steps(), 1, 1)};
  std::string text =
      absl::StrCat(Columns(figures, "lrrrrr"),
                   "\nVerdict: ", Printable(pairing.explanation()), "\n");
  if (pairing.worst_games().empty()) return text;
  Rows worst = {{"seed", "A", "B"}};
  for (const v1::PairedGame& game : pairing.worst_games()) {
    worst.push_back({absl::StrCat(game.seed()), DescribeScore(game.first()),
                     DescribeScore(game.second())});
  }
  return absl::StrCat(text, "\nWhere B fell furthest behind:\n",
                      Columns(worst, "rll"));
}

std::string VerdictBetween(const v1::CompareResponse& comparison, uint32_t one,
                           uint32_t other) {
  for (const v1::Pairing& pairing : comparison.pairings()) {
    if (pairing.first() == std::min(one, other) &&
        pairing.second() == std::max(one, other)) {
      return pairing.explanation();
    }
  }
  return "";
}

std::string RankedTable(const std::vector<std::string>& names,
                        const v1::CompareResponse& comparison) {
  Rows ranks = {{"rank", "", "bot", "fill rate", "95% interval", "apples",
                 "steps of filled games", "95% interval"}};
  Rows verdicts;
  for (int rank = 0; rank < comparison.ranking_size(); ++rank) {
    const uint32_t bot = comparison.ranking(rank);
    const v1::Summary& summary = comparison.summaries(static_cast<int>(bot));
    ranks.push_back({absl::StrCat(rank + 1), Label(bot), names[bot],
                     Percent(summary.fill_rate()), FillRange(summary),
                     Mean(summary.apples()), Mean(summary.filled_steps()),
                     Range(summary.filled_steps())});
    if (rank == 0) continue;
    verdicts.push_back(
        {absl::StrCat(rank, " against ", rank + 1, ":"),
         VerdictBetween(comparison, comparison.ranking(rank - 1), bot)});
  }
  return absl::StrCat(Columns(ranks, "rllrrrrr"), "\n",
                      Columns(verdicts, "ll"));
}

}  // namespace

std::string ComparisonTable(const std::vector<std::string>& names,
                            const v1::Rules& rules,
                            const v1::CompareResponse& comparison) {
  const bool some_left_out =
      std::ranges::any_of(comparison.summaries(), &v1::Summary::partial);
  Rows heading = {
      {"rules", DescribeRules(rules)},
      {"games",
       absl::StrCat(
           Grouped(comparison.summaries(0).games()), " on the same seeds",
           some_left_out ? "; seeds that not all bots played are left out"
                         : "")}};
  const bool is_pair = names.size() == 2;
  if (is_pair)
    heading.insert(heading.begin(), {{"A", names[0]}, {"B", names[1]}});
  return absl::StrCat(
      Columns(heading, "ll"), "\n",
      is_pair ? PairTable(comparison) : RankedTable(names, comparison));
}

}  // namespace snakepit::cli
