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
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/curve_file.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/summary_table.h"
#include "client/cli/pages/report_page.h"
#include "client/cpp/base/text_file.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

// Result files under the same rules, which alone can be compared.
struct RunGroup {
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

absl::StatusOr<ReportSection> MeasureRunGroup(const client::Client& client,
                                              const RunGroup& group) {
  ReportSection section;
  section.rules = DescribeRules(group.results.front().run.rules());
  for (size_t i = 0; i < group.paths.size(); ++i) {
    ASSIGN_OR_RETURN(auto run,
                     MeasureRun(client, group.paths[i], group.results[i]));
    section.runs.push_back(std::move(run));
  }
  if (group.results.size() > 1 && ShareASeed(group.results)) {
    ASSIGN_OR_RETURN(auto comparison, client.Compare(group.results));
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
    RETURN_IF_ERROR(CheckPagePath(*html_));
    for (const std::string& path : paths_) {
      RETURN_IF_ERROR(Read(path));
    }
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    for (const RunGroup& group : groups_) {
      ASSIGN_OR_RETURN(auto section, MeasureRunGroup(client, group));
      report_.sections.push_back(std::move(section));
    }
    return client::WriteFile(*html_, ReportHtml(report_));
  }

 private:
  static constexpr size_t kMaxRunsInGroup = 16;

  absl::Status Read(const std::string& path) {
    ASSIGN_OR_RETURN(auto text,
                     client::ReadTextFile(path, client::kMaxStoredBytes));
    if (IsLearningCurve(text)) {
      ASSIGN_OR_RETURN(auto points, ParseLearningCurve(path, text));
      report_.curves.push_back({NameOnPage(path), std::move(points)});
      return absl::OkStatus();
    }
    if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "{")) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(path),
          " is from neither eval --format jsonl nor train --format csv"));
    }
    client::ReadResultsOptions options = WarnIfCutOff(path);
    options.apple_steps = true;
    ASSIGN_OR_RETURN(auto results, client::ParseResults(path, text, options));
    RETURN_IF_ERROR(CheckSeedsDiffer(path, results));
    auto group = std::ranges::find_if(groups_, [&](const RunGroup& known) {
      return HaveSameRules(known.results.front().run, results.run);
    });
    if (group == groups_.end()) group = groups_.emplace(group);
    if (group->paths.size() == kMaxRunsInGroup) {
      return absl::InvalidArgumentError(
          absl::StrCat("report takes at most ", kMaxRunsInGroup,
                       " result files under the same rules"));
    }
    group->paths.push_back(path);
    group->results.push_back(std::move(results));
    return absl::OkStatus();
  }

  std::vector<std::string> paths_;
  FlagText html_;
  ServerFlags server_;
  std::vector<RunGroup> groups_;
  Report report_;
};

}  // namespace

std::unique_ptr<Command> MakeReportCommand() {
  return std::make_unique<ReportCommand>();
}

}  // namespace snakepit::cli
