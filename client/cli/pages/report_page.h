// The web page that charts results, battles and learning curves.

#ifndef SNAKEPIT_CLIENT_CLI_PAGES_REPORT_PAGE_H_
#define SNAKEPIT_CLIENT_CLI_PAGES_REPORT_PAGE_H_

#include <optional>
#include <string>
#include <vector>

#include "snakepit/v1/analysis.pb.h"
#include "snakepit/v1/battle_results.pb.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit::cli {

struct ReportedRun {
  std::string file;
  std::string label;
  v1::Run run;
  v1::Summary summary;
  v1::ProfileResponse profile;
};

// One or more runs under the same rules.
struct ReportSection {
  std::vector<ReportedRun> runs;
  // Of those runs, in their order. Needs two or more, and a seed that all have.
  std::optional<v1::CompareResponse> comparison;
};

struct ReportedBattles {
  std::string file;
  // Its bots are shown under the names that they have here.
  v1::BattleRun run;
  v1::BattleSummary summary;
};

struct ReportedCurve {
  std::string file;
  std::vector<v1::TrainingProgress> points;
};

struct Report {
  std::vector<ReportSection> sections;
  std::vector<ReportedBattles> battles;
  std::vector<ReportedCurve> curves;
};

// Returns the page as one file, which needs no other.
std::string ReportHtml(const Report& report);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_PAGES_REPORT_PAGE_H_
