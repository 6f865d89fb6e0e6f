#include "client/cli/output/summary_table.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "snakepit/board.h"

namespace snakepit::cli {
namespace {

std::string Outcomes(const v1::Summary& summary) {
  std::vector<std::string> parts;
  for (const v1::OutcomeCount& count : summary.outcomes()) {
    if (count.games() == 0) continue;
    parts.push_back(absl::StrCat(Grouped(count.games()), " ",
                                 client::OutcomeName(count.outcome())));
  }
  return absl::StrJoin(parts, ", ");
}

std::string Games(const client::RunReport& report) {
  std::string games = Grouped(report.summary.games());
  if (report.summary.partial()) {
    games = absl::StrCat("partial: the first ", games, " of ",
                         Grouped(report.run.planned_games()));
  }
  if (report.run.seed_kind() == v1::SEED_KIND_HIDDEN)
    games += ", on hidden seeds";
  return games;
}

void AddFigure(const std::string& label, const v1::Distribution& values,
               Rows& rows) {
  rows.push_back({label, Mean(values)});
  if (values.count() == 0) return;
  rows.back().insert(rows.back().end(),
                     {Range(values.mean_interval()), Grouped(values.min()),
                      Grouped(values.p25(), 0), Grouped(values.median(), 0),
                      Grouped(values.p75(), 0), Grouped(values.max())});
}

}  // namespace

std::string DescribeScore(const v1::Score& score) {
  return absl::StrCat(client::OutcomeName(score.outcome()), ", ",
                      Plural(score.apples(), "apple"), ", ",
                      Plural(score.steps(), "step"));
}

std::string DescribeReplay(const client::Replay& replay) {
  return Columns({{"rules", DescribeRules(replay.header.rules())},
                  {"seed", absl::StrCat(replay.header.seed())},
                  {"result", DescribeScore(replay.header.score())}},
                 "ll");
}

std::string DescribeRules(const v1::Rules& rules) {
  std::string text = absl::StrCat(rules.width(), "x", rules.height());
  const auto add = [&](const auto&... pieces) {
    absl::StrAppend(&text, ", ", pieces...);
  };
  if (!rules.walls().empty()) add(Plural(rules.walls_size(), "wall"));
  if (rules.random_walls() > 0)
    add(Plural(rules.random_walls(), "random wall"));
  if (rules.apple_count() != 1) add(Plural(rules.apple_count(), "apple"));
  if (rules.has_rival()) add("rival ", rules.rival().name());
  if (rules.starve_steps() != uint64_t{10} * rules.width() * rules.height()) {
    add("starving after ", Plural(rules.starve_steps(), "step"));
  }
  if (rules.has_max_steps()) add("at most ", Plural(rules.max_steps(), "step"));
  if (rules.has_start()) add("from a given position");
  return text;
}

std::tuple<double, double, double> RankKey(const v1::Summary& summary) {
  return {-summary.fill_rate(), -summary.apples().mean(),
          summary.filled_steps().mean()};
}

std::string SummaryTable(const client::RunReport& report) {
  const v1::Summary& summary = report.summary;
  const v1::BotSpec& bot = report.run.bot();
  const std::string revision =
      bot.revision() == 0 ? ""
                          : absl::StrCat(" (revision ", bot.revision(), ")");
  Rows heading = {{"bot", bot.name() + revision},
                  {"rules", DescribeRules(report.run.rules())},
                  {"games", Games(report)}};
  if (!report.run.name().empty())
    heading.insert(heading.begin(),
                   Rows::value_type{"name", report.run.name()});
  if (summary.games() == 0) return Columns(heading, "ll");
  heading.push_back({"outcomes", Outcomes(summary)});
  heading.push_back(
      {"fill rate",
       absl::StrCat(Percent(summary.fill_rate()), " (95% interval ",
                    Range(summary.fill_rate_interval(), Percent), ")")});
  if (const client::MoveTimes& times = report.move_times; times.moves() > 0) {
    heading.push_back(
        {"time a move", absl::StrCat("median ", Milliseconds(times.median()),
                                     ", worst ", Milliseconds(times.worst()))});
  }

  Rows figures = {
      {"", "mean", "95% interval", "min", "25%", "median", "75%", "max"}};
  AddFigure("apples", summary.apples(), figures);
  AddFigure("steps of all games", summary.steps(), figures);
  AddFigure("steps of filled games", summary.filled_steps(), figures);
  AddFigure("direction changes", summary.direction_changes(), figures);
  for (const v1::CounterSummary& counter : summary.counters()) {
    std::string label = absl::StrReplaceAll(counter.name(), {{"_", " "}});
    if (counter.values().count() < summary.games()) {
      absl::StrAppend(&label, " (", Plural(counter.values().count(), "game"),
                      ")");
    }
    AddFigure(label, counter.values(), figures);
  }
  return absl::StrCat(Columns(heading, "ll"), "\n",
                      Columns(figures, "lrrrrrrr"));
}

std::string OverviewTable(const std::vector<std::string>& names,
                          const std::vector<client::RunReport>& reports) {
  Rows rows = {{"bot", "games", "fill rate", "95% interval", "mean apples",
                "mean steps", "steps of filled games", "95% interval"}};
  for (size_t i = 0; i < reports.size(); ++i) {
    const v1::Summary& summary = reports[i].summary;
    rows.push_back({names[i], Games(reports[i])});
    if (summary.games() == 0) continue;
    rows.back().insert(
        rows.back().end(),
        {Percent(summary.fill_rate()),
         Range(summary.fill_rate_interval(), Percent), Mean(summary.apples()),
         Mean(summary.steps()), Mean(summary.filled_steps()),
         Range(summary.filled_steps().mean_interval())});
  }
  for (size_t i = reports.size(); i < names.size(); ++i)
    rows.push_back({names[i], "failed"});
  return absl::StrCat(
      Columns({{"rules", DescribeRules(reports.front().run.rules())}}, "ll"),
      "\n", Columns(rows, "lrrrrrrr"));
}

}  // namespace snakepit::cli
