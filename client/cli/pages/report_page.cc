#include "client/cli/pages/report_page.h"

#include "client/cli/pages/page_data.h"

namespace snakepit::cli {
namespace {

using nlohmann::json;

// Without the single games, which would be most of a page of many bots.
json ComparisonJson(v1::CompareResponse comparison) {
  for (v1::Pairing& pairing : *comparison.mutable_pairings())
    pairing.clear_worst_games();
  return MessageJson(comparison);
}

// The label of a built-in bot leaves these out.
std::string ExactName(const v1::BotSpec& bot) {
  if (bot.revision() == 0) return "";
  return bot.name() + ", revision " + std::to_string(bot.revision());
}

json SectionJson(const ReportSection& section) {
  json runs = json::array();
  for (const ReportedRun& reported : section.runs) {
    runs.push_back({{"file", reported.file},
                    {"label", reported.label},
                    {"title", ExactName(reported.run.bot())},
                    {"plannedGames", reported.run.planned_games()},
                    {"summary", MessageJson(reported.summary)},
                    {"profile", MessageJson(reported.profile)}});
  }
  return {{"rules", MessageJson(section.runs.front().run.rules())},
          {"runs", runs},
          {"comparison", section.comparison.has_value()
                             ? ComparisonJson(*section.comparison)
                             : json()}};
}

json CurveJson(const ReportedCurve& curve) {
  json points = json::array();
  for (const v1::TrainingProgress& point : curve.points)
    points.push_back({point.games(), point.mean_apples(), point.max_apples()});
  return {{"file", curve.file}, {"points", points}};
}

}  // namespace

std::string ReportHtml(const Report& report) {
  json data = {{"sections", json::array()},
               {"battles", json::array()},
               {"curves", json::array()}};
  for (const ReportSection& section : report.sections)
    data["sections"].push_back(SectionJson(section));
  for (const ReportedBattles& battles : report.battles) {
    data["battles"].push_back({{"file", battles.file},
                               {"run", MessageJson(battles.run)},
                               {"summary", MessageJson(battles.summary)}});
  }
  for (const ReportedCurve& curve : report.curves)
    data["curves"].push_back(CurveJson(curve));
  return FillTemplate(ReportTemplate(), data);
}

}  // namespace snakepit::cli
