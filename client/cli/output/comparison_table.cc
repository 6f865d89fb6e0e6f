// Formats a comparison for people to read.

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/output/compared_bots.h"
#include "client/cli/output/summary_table.h"

namespace snakepit::cli {
namespace {

std::vector<std::string> DifferenceRow(const std::string& label,
                                       std::string first, std::string second,
                                       const v1::Difference& difference,
                                       double scale, int decimals) {
  const auto with_sign = [&](double value) {
    return (value < 0 ? "-" : "+") + Grouped(std::abs(scale * value), decimals);
  };
  return {label,
          std::move(first),
          std::move(second),
          difference.games() > 0 ? with_sign(difference.mean()) : "-",
          difference.has_interval() ? Range(difference.interval(), with_sign)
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

std::string RankedTable(const ComparedBots& compared) {
  const v1::CompareResponse& response = compared.response;
  Rows ranks = {{"rank", "", "bot", "against A", "fill rate", "95% interval",
                 "apples", "steps of filled games", "95% interval"}};
  Rows verdicts;
  for (int rank = 0; rank < response.ranking_size(); ++rank) {
    const uint32_t bot = response.ranking(rank);
    const v1::Summary& summary = response.summaries(static_cast<int>(bot));
    ranks.push_back(
        {absl::StrCat(rank + 1), BotLetters(bot), compared.names[bot],
         absl::StrReplaceAll(compared.AgainstBaseline(bot), {{"_", " "}}),
         Percent(summary.fill_rate()),
         Range(summary.fill_rate_interval(), Percent), Mean(summary.apples()),
         Mean(summary.filled_steps()),
         Range(summary.filled_steps().mean_interval())});
    if (rank == 0) continue;
    verdicts.push_back(
        {absl::StrCat(rank, " against ", rank + 1, ":"),
         compared.PairingOf(response.ranking(rank - 1), bot).explanation()});
  }
  for (const FailedBot& failed : compared.failures)
    ranks.push_back({"-", "", failed.name, "failed"});
  return absl::StrCat(Columns(ranks, "rlllrrrrr"), "\n",
                      Columns(verdicts, "ll"));
}

}  // namespace

std::string ComparisonTable(const ComparedBots& compared) {
  Rows heading = {
      {"rules", DescribeRules(compared.runs[0].rules())},
      {"games",
       absl::StrCat(Grouped(compared.response.summaries(0).games()),
                    " on the same seeds",
                    compared.IsPartial()
                        ? "; seeds that not all bots played are left out"
                        : "")}};
  const bool is_pair = compared.names.size() == 2 && compared.failures.empty();
  if (is_pair) {
    heading.insert(heading.begin(),
                   {{"A", compared.names[0]}, {"B", compared.names[1]}});
  }
  return absl::StrCat(
      Columns(heading, "ll"), "\n",
      is_pair ? PairTable(compared.response) : RankedTable(compared));
}

}  // namespace snakepit::cli
