// snakepit report

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/command.h"
#include "client/cli/curve_file.h"
#include "client/cli/pages/report_page.h"
#include "client/cli/shared_flags.h"
#include "client/cli/status_macros.h"
#include "client/cli/stored_files.h"
#include "client/cli/summary_table.h"
#include "client/cli/text.h"
#include "client/cli/text_file.h"

namespace snakepit::cli {
namespace {

// Result files under the same rules, which alone can be compared.
struct Contest {
  std::vector<std::string> paths;
  std::vector<client::Results> results;
};

bool HaveSameRules(const v1::Run& one, const v1::Run& other) {
  return one.rules_version() == other.rules_version() &&
         one.rules().SerializeAsString() == other.rules().SerializeAsString();
}

bool ShareASeed(const std::vector<client::Results>& runs) {
  std::unordered_map<uint64_t, size_t> runs_with_seed;
  for (const client::Results& run : runs) {
    for (const v1::GameResult& game : run.games) {
      if (++runs_with_seed[game.seed()] == runs.size()) return true;
    }
  }
  return false;
}

absl::Status CheckSeedsDiffer(const std::string& path,
                              const client::Results& results) {
  std::unordered_set<uint64_t> seeds;
  for (const v1::GameResult& game : results.games) {
    if (seeds.insert(game.seed()).second) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(path), " holds seed ", game.seed(), " twice"));
  }
  return absl::OkStatus();
}

// A page is for sharing, so it names no folders.
std::string NameOnPage(const std::string& path) {
  return std::filesystem::path(path).filename().string();
}

absl::StatusOr<ReportedRun> MeasureRun(const client::Client& client,
                                       const std::string& path,
                                       const client::Results& results) {
  const absl::StatusOr<v1::Summary> summary = client.Summarize(results);
  const absl::StatusOr<v1::ProfileResponse> profile =
      summary.ok() ? client.Profile(results) : summary.status();
  if (!profile.ok()) {
    return absl::Status(
        profile.status().code(),
        absl::StrCat(Quoted(path), ": ", profile.status().message()));
  }
  if (profile->apple_costs().empty() && summary->apples().max() > 0) {
    std::cerr << Quoted(path)
              << " has no apple steps. To chart the cost of an apple, make it "
                 "with eval --apple-steps.\n";
  }
  return ReportedRun{NameOnPage(path), results.run, *summary, *profile};
}

absl::StatusOr<ReportSection> MeasureContest(const client::Client& client,
                                             const Contest& contest) {
  ReportSection section;
  section.rules = DescribeRules(contest.results.front().run.rules());
  for (size_t i = 0; i < contest.paths.size(); ++i) {
    CLI_LET_OR_RETURN(run,
                      MeasureRun(client, contest.paths[i], contest.results[i]));
    section.runs.push_back(std::move(run));
  }
  if (contest.results.size() > 1 && ShareASeed(contest.results)) {
    CLI_LET_OR_RETURN(comparison, client.Compare(contest.results));
    section.comparison = std::move(comparison);
  }
  return section;
}

class ReportCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"RESULTS", "",
         "Files from eval --format jsonl, and from train --format csv",
         &paths_},
        {"--html", "FILE", "The web page to write", &html_}};
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (!html_.has_value())
      return absl::InvalidArgumentError("report needs --html FILE");
    CLI_RETURN_IF_ERROR(CheckPagePath(*html_));
    for (const std::string& path : paths_) {
      CLI_RETURN_IF_ERROR(Read(path));
    }
    CLI_LET_OR_RETURN(client, server_.Connect());
    for (const Contest& contest : contests_) {
      CLI_LET_OR_RETURN(section, MeasureContest(client, contest));
      report_.sections.push_back(std::move(section));
    }
    return WriteFile(*html_, ReportHtml(report_));
  }

 private:
  static constexpr size_t kMaxRunsInContest = 16;

  absl::Status Read(const std::string& path) {
    CLI_LET_OR_RETURN(text, ReadTextFile(path, kMaxStoredBytes));
    if (IsLearningCurve(text)) {
      CLI_LET_OR_RETURN(points, ParseLearningCurve(path, text));
      report_.curves.push_back({NameOnPage(path), std::move(points)});
      return absl::OkStatus();
    }
    if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "{")) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(path),
          " is from neither eval --format jsonl nor train --format csv"));
    }
    CLI_LET_OR_RETURN(results,
                      ParseResults(path, text, /*with_apple_steps=*/true));
    CLI_RETURN_IF_ERROR(CheckSeedsDiffer(path, results));
    auto contest = std::ranges::find_if(contests_, [&](const Contest& known) {
      return HaveSameRules(known.results.front().run, results.run);
    });
    if (contest == contests_.end()) contest = contests_.emplace(contest);
    if (contest->paths.size() == kMaxRunsInContest) {
      return absl::InvalidArgumentError(
          absl::StrCat("report takes at most ", kMaxRunsInContest,
                       " result files under the same rules"));
    }
    contest->paths.push_back(path);
    contest->results.push_back(std::move(results));
    return absl::OkStatus();
  }

  std::vector<std::string> paths_;
  FlagText html_;
  ServerFlags server_;
  std::vector<Contest> contests_;
  Report report_;
};

}  // namespace

std::unique_ptr<Command> MakeReportCommand() {
  return std::make_unique<ReportCommand>();
}

}  // namespace snakepit::cli
