#include "client/cli/output/battle_table.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/exit_status.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/move_request.h"

namespace snakepit::cli {
namespace {

// More bots than this would make a table of pairs too wide to read.
constexpr int kMostBotsInPairTable = 10;

// Returns the number of bots that are not in the field.
int Candidates(const v1::BattleRun& run) {
  return run.bots_size() - static_cast<int>(run.field_size());
}

std::string BattleHeading(const v1::BattleRun& run,
                          const v1::BattleSummary& summary) {
  const uint64_t seeds = summary.games() / std::max(run.games_per_seed(), 1U);
  const bool is_hidden = run.seed_kind() == v1::SEED_KIND_HIDDEN;
  Rows rows = {
      {"rules", DescribeRules(run.rules())},
      {"games",
       absl::StrCat(summary.partial() ? "partial: the first " : "",
                    Grouped(summary.games()), ", on ",
                    Plural(seeds, is_hidden ? "hidden seed" : "seed"))}};
  if (run.field_size() > 0) {
    std::vector<std::string> rivals;
    for (int bot = Candidates(run); bot < run.bots_size(); ++bot)
      rivals.push_back(BotLetters(bot));
    rows.push_back({"field", absl::StrJoin(rivals, ", ")});
  }
  if (summary.games() > 0) {
    const v1::Distribution& turns = summary.turns();
    rows.push_back({"turns", absl::StrCat("mean ", Mean(turns), ", median ",
                                          Grouped(turns.median(), 0), ", max ",
                                          Grouped(turns.max()))});
  }
  return Columns(rows, "ll");
}

std::string ScoreTable(const v1::BattleRun& run,
                       const v1::BattleSummary& summary,
                       const std::vector<FailedBot>& failures) {
  Rows rows = {{"", "bot", "wins", "draws", "losses", "Elo", "95% interval",
                "mean length"}};
  for (const int i : BestFirst(summary)) {
    const v1::BattleBotSummary& bot = summary.bots(i);
    rows.push_back({BotLetters(i), run.bots(i).spec().name(),
                    Grouped(bot.wins()), Grouped(bot.draws()),
                    Grouped(bot.losses()),
                    i == 0 ? "0" : (bot.has_elo() ? EloText(bot.elo()) : "-"),
                    i == 0 ? "baseline" : Range(bot.elo_interval(), EloText),
                    Mean(bot.length())});
  }
  for (const FailedBot& failed : failures)
    rows.push_back({"-", failed.name, "failed"});
  return Columns(rows, "llrrrrrr");
}

// Has a column for each cause that some snake died of.
std::string DeathTable(const v1::BattleSummary& summary) {
  const std::vector<int> order = BestFirst(summary);
  Rows rows = {{"deaths"}};
  for (const int bot : order) rows.push_back({BotLetters(bot)});
  for (int number = 1; number <= v1::DeathCause_MAX; ++number) {
    const auto cause = static_cast<v1::DeathCause>(number);
    const auto games_of = [&](int bot) -> uint64_t {
      const auto& deaths = summary.bots(bot).deaths();
      const auto found =
          std::ranges::find(deaths, cause, &v1::DeathCount::cause);
      return found == deaths.end() ? 0 : found->games();
    };
    if (std::ranges::none_of(order, games_of)) continue;
    rows[0].push_back(client::CauseName(cause));
    for (size_t row = 0; row < order.size(); ++row)
      rows[row + 1].push_back(Grouped(games_of(order[row])));
  }
  if (rows[0].size() == 1) return "";
  return "\n" + Columns(rows, "l" + std::string(rows[0].size() - 1, 'r'));
}

// Only custom bots are timed.
std::string TimeTable(const v1::BattleSummary& summary) {
  using std::chrono::microseconds;
  Rows rows = {{"time a move", "mean", "worst", "late moves", "failed moves"}};
  for (const int i : BestFirst(summary)) {
    const v1::Latency& latency = summary.bots(i).latency();
    const v1::MissedMoves& missed = summary.bots(i).missed_moves();
    if (latency.moves() == 0 && !summary.bots(i).has_missed_moves()) continue;
    const auto mean = microseconds(latency.total_micros() /
                                   std::max<uint64_t>(latency.moves(), 1));
    rows.push_back({BotLetters(i), Milliseconds(mean),
                    Milliseconds(microseconds(latency.max_micros())),
                    Grouped(uint64_t{missed.late()}),
                    Grouped(uint64_t{missed.failed()})});
  }
  return rows.size() == 1 ? "" : "\n" + Columns(rows, "lrrrr");
}

// A cell says how often its row's bot was ahead of its column's, level with it,
// and behind.
std::string HeadToHeadTable(const v1::BattleSummary& summary) {
  const int bots = summary.bots_size();
  if (bots <= 2 || bots > kMostBotsInPairTable) return "";
  const std::vector<int> order = BestFirst(summary);
  std::vector<size_t> place(bots);
  Rows rows(bots + 1, std::vector<std::string>(bots + 1));
  rows[0][0] = "ahead-level-behind";
  for (size_t i = 0; i < order.size(); ++i) {
    place[order[i]] = i + 1;
    rows[0][i + 1] = rows[i + 1][0] = BotLetters(order[i]);
  }
  for (const v1::HeadToHead& pair : summary.pairs()) {
    const size_t first = place[pair.first()];
    const size_t second = place[pair.second()];
    rows[first][second] = absl::StrCat(pair.first_ahead(), "-", pair.tied(),
                                       "-", pair.second_ahead());
    rows[second][first] = absl::StrCat(pair.second_ahead(), "-", pair.tied(),
                                       "-", pair.first_ahead());
  }
  return "\n" + Columns(rows, "l" + std::string(bots, 'r'));
}

std::string VerdictSentence(int bot, v1::Verdict verdict) {
  const std::string letter = BotLetters(bot);
  if (verdict == v1::VERDICT_FIRST_IS_BETTER)
    return absl::StrCat("A is better than ", letter, ".");
  if (verdict == v1::VERDICT_SECOND_IS_BETTER)
    return absl::StrCat(letter, " is better than A.");
  return absl::StrCat(verdict == v1::VERDICT_NO_DIFFERENCE
                          ? "No difference was found between A and "
                          : "There are too few seeds to compare A and ",
                      letter, ".");
}

std::string SprtSentence(const v1::SprtBounds& bounds,
                         const v1::SprtState& sprt) {
  const std::string llr = DescribeLlr(sprt);
  if (sprt.decision() == v1::SPRT_DECISION_OPEN) {
    return absl::StrFormat("Undecided between %+g and %+g Elo for B: %s.",
                           bounds.elo0(), bounds.elo1(), llr);
  }
  if (sprt.decision() == v1::SPRT_DECISION_ALIKE) {
    return absl::StrFormat(
        "A and B play alike: B's lead is above %+g Elo and below %+g. %s.",
        bounds.elo0(), bounds.elo1(), llr);
  }
  const bool passed = sprt.decision() == v1::SPRT_DECISION_ELO1;
  return absl::StrFormat("B %s: it is nearer %+g Elo from A than %+g. %s.",
                         passed ? "passed" : "failed",
                         passed ? bounds.elo1() : bounds.elo0(),
                         passed ? bounds.elo0() : bounds.elo1(), llr);
}

}  // namespace

std::vector<int> BestFirst(const v1::BattleSummary& summary) {
  std::vector<int> bots(summary.bots_size());
  std::iota(bots.begin(), bots.end(), 0);
  std::ranges::stable_sort(bots, std::greater(), [&](int bot) {
    return summary.bots(bot).has_elo()
               ? summary.bots(bot).elo()
               : -std::numeric_limits<double>::infinity();
  });
  return bots;
}

Rows Conclusions(const v1::BattleRun& run, const v1::BattleSummary& summary) {
  Rows rows;
  // A test that chose when to stop makes the usual verdict overconfident.
  if (summary.has_sprt()) {
    rows.push_back({"SPRT:", SprtSentence(run.sprt(), summary.sprt())});
  } else {
    for (int bot = 1; bot < Candidates(run); ++bot) {
      rows.push_back({bot == 1 ? "Verdict:" : "",
                      VerdictSentence(bot, summary.bots(bot).verdict())});
    }
  }
  for (int bot = 0; bot < summary.bots_size(); ++bot) {
    const v1::MissedMoves& missed = summary.bots(bot).missed_moves();
    const uint64_t moves = uint64_t{missed.late()} + missed.failed();
    if (moves == 0) continue;
    rows.push_back(
        {"Beware:",
         absl::StrCat(
             BotLetters(bot), " missed ", Plural(moves, "move"),
             ", so its deaths may not be bad play. First: ", missed.error())});
  }
  return rows;
}

std::string DescribeRules(const v1::BattleRules& rules) {
  std::string text = absl::StrCat(
      client::ModeName(rules.mode()), rules.map().empty() ? "" : " on ",
      OneLine(rules.map()), ", ", rules.width(), "x", rules.height(), ", ",
      Plural(rules.seats(), "seat"));
  const auto add = [&](const auto&... pieces) {
    absl::StrAppend(&text, ", ", pieces...);
  };
  if (!rules.map().empty() ||
      client::MapOf(rules.mode()) != std::string("empty")) {
    if (rules.minimum_food() != 1) add("minimum food ", rules.minimum_food());
    if (rules.food_chance() != 15) add("food chance ", rules.food_chance());
  }
  if (rules.hazard_damage() != 14) add("hazard damage ", rules.hazard_damage());
  if (rules.shrink_interval() != 25)
    add("shrink interval ", rules.shrink_interval());
  if (rules.has_max_turns()) add("at most ", Plural(rules.max_turns(), "turn"));
  if (rules.has_start()) add("from a given position");
  return text;
}

std::string DescribeLlr(const v1::SprtState& sprt) {
  return absl::StrFormat("LLR %.2f (%.2f to %.2f)", sprt.llr(),
                         sprt.lower_bound(), sprt.upper_bound());
}

std::string BattleTable(const v1::BattleRun& run,
                        const v1::BattleSummary& summary,
                        const std::vector<FailedBot>& failures) {
  if (summary.games() == 0) return BattleHeading(run, summary);
  const Rows conclusions = Conclusions(run, summary);
  return absl::StrCat(
      BattleHeading(run, summary), "\n", ScoreTable(run, summary, failures),
      HeadToHeadTable(summary), DeathTable(summary), TimeTable(summary),
      conclusions.empty() ? "" : "\n" + Columns(conclusions, "ll"));
}

std::string BattleCsv(const v1::BattleRun& run,
                      const v1::BattleSummary& summary) {
  const client::Layout& row =
      client::LayoutOf(v1::BattleBotSummary::descriptor(), "battler_row");
  std::string text = absl::StrCat("bot,", client::CsvHeading(row), "\n");
  for (int bot = 0; bot < summary.bots_size(); ++bot) {
    absl::StrAppend(&text, client::TextCell(run.bots(bot).spec().name()), ",",
                    client::CsvRow(summary.bots(bot), row), "\n");
  }
  return text;
}

absl::Status CheckNoneIsWorse(const v1::BattleRun& run,
                              const v1::BattleSummary& summary) {
  const v1::SprtDecision decision = summary.sprt().decision();
  const bool is_decided =
      summary.has_sprt() && decision != v1::SPRT_DECISION_OPEN;
  for (int i = 1; i < Candidates(run); ++i) {
    const v1::BattleBotSummary& bot = summary.bots(i);
    if (is_decided ? decision == v1::SPRT_DECISION_ELO0 && bot.elo() < 0
                   : bot.verdict() == v1::VERDICT_FIRST_IS_BETTER) {
      return GateFailed(absl::StrCat(Quoted(run.bots(i).spec().name()),
                                     " is worse than ",
                                     Quoted(run.bots(0).spec().name())));
    }
  }
  return absl::OkStatus();
}

}  // namespace snakepit::cli
