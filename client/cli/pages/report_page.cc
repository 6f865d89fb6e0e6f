#include "client/cli/pages/report_page.h"

#include "client/cli/pages/page_data.h"
#include "google/protobuf/util/json_util.h"

namespace snakepit::cli {
namespace {

using nlohmann::json;

// Uses Protobuf's standard mapping, so the proto files document the page's
// data.
json MessageJson(const google::protobuf::Message& message) {
  std::string text;
  if (!google::protobuf::util::MessageToJsonString(message, &text).ok())
    return nullptr;
  return json::parse(text);
}

json SectionJson(const ReportSection& section) {
  json runs = json::array();
  for (const ReportedRun& reported : section.runs) {
    runs.push_back({{"file", reported.file},
                    {"bot", reported.run.bot().name()},
                    {"revision", reported.run.bot().revision()},
                    {"plannedGames", reported.run.planned_games()},
                    {"summary", MessageJson(reported.summary)},
                    {"profile", MessageJson(reported.profile)}});
  }
  return {{"rules", section.rules},
          {"runs", runs},
          {"comparison", section.comparison.has_value()
                             ? MessageJson(*section.comparison)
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
  json data = {{"sections", json::array()}, {"curves", json::array()}};
  for (const ReportSection& section : report.sections)
    data["sections"].push_back(SectionJson(section));
  for (const ReportedCurve& curve : report.curves)
    data["curves"].push_back(CurveJson(curve));
  return FillTemplate(ReportTemplate(), data);
}

}  // namespace snakepit::cli
