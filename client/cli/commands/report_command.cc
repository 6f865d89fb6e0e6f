// snakepit report

#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/curve_file.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_table.h"
#include "client/cli/output/labels.h"
#include "client/cli/output/summary_table.h"
#include "client/cli/pages/saved_page.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

// Result files under the same rules, which alone can be compared.
struct RunGroup {
  // For each run, its file's place among the arguments.
  std::vector<size_t> files;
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

absl::Status InFile(const std::string& path, const absl::Status& status) {
  return {status.code(), absl::StrCat(Quoted(path), ": ", status.message())};
}

absl::Status MeasureRun(const client::Client& client,
                        const client::Results& results,
                        pages::v1::ReportedRun& run) {
  ASSIGN_OR_RETURN(*run.mutable_summary(), client.Summarize(results));
  ASSIGN_OR_RETURN(*run.mutable_profile(), client.Profile(results));
  run.set_planned_games(results.run.planned_games());
  if (results.run.bot().revision() > 0)
    *run.mutable_built_in() = results.run.bot();
  return absl::OkStatus();
}

// Without a shared seed, the runs are ordered by their own figures.
absl::Status RankRuns(const client::Client& client,
                      const std::vector<client::Results>& runs,
                      pages::v1::ReportSection& section) {
  auto& order = *section.mutable_order();
  if (runs.size() == 1 || !ShareASeed(runs)) {
    order.Resize(section.runs_size(), 0);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int one, int other) {
      return RankKey(section.runs(one).summary()) <
             RankKey(section.runs(other).summary());
    });
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(*section.mutable_comparison(), client.Compare(runs));
  order = section.comparison().ranking();
  // The single games would be most of a page of many bots.
  for (v1::Pairing& pairing : *section.mutable_comparison()->mutable_pairings())
    pairing.clear_worst_games();
  return absl::OkStatus();
}

class ReportCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"RESULTS", "",
         "Files from eval or battle with --format jsonl, and from train "
         "--format csv",
         &paths_},
        {"--html", "FILE", "The web page to write", &html_}};
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (!html_.has_value())
      return absl::InvalidArgumentError("report needs --html FILE");
    RETURN_IF_ERROR(CheckPagePath(*html_));
    file_labels_ = FileLabels(paths_);
    for (size_t file = 0; file < paths_.size(); ++file) {
      RETURN_IF_ERROR(Read(file));
    }
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    for (const RunGroup& group : groups_) {
      RETURN_IF_ERROR(AddSection(client, group));
    }
    for (const auto& [file, results] : battles_) {
      RETURN_IF_ERROR(AddBattles(client, file, results));
    }
    if (!without_apple_steps_.empty()) {
      const size_t others = without_apple_steps_.size() - 1;
      std::cerr << Quoted(paths_[*without_apple_steps_.begin()])
                << (others == 0 ? " has"
                                : absl::StrCat(" and ", others, " more have"))
                << " no apple steps. To chart the cost of an apple, use eval "
                   "--apple-steps.\n";
    }
    SavedPage page;
    page.Add(report_);
    return std::move(page).Save(*html_);
  }

 private:
  // As many as the server compares.
  static constexpr size_t kMaxRunsInGroup = 128;

  absl::Status Read(size_t file) {
    const std::string& path = paths_[file];
    ASSIGN_OR_RETURN(auto text,
                     client::ReadTextFile(path, client::kMaxStoredBytes));
    if (IsLearningCurve(text)) {
      ASSIGN_OR_RETURN(auto points, ParseLearningCurve(path, text));
      pages::v1::ReportedCurve& curve = *report_.add_curves();
      curve.set_file(file_labels_[file]);
      curve.mutable_points()->Add(points.begin(), points.end());
      return absl::OkStatus();
    }
    if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "{")) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(path),
          " is from neither eval --format jsonl nor train --format csv"));
    }
    client::ReadResultsOptions options = WarnIfCutOff(path);
    if (client::HoldsBattles(text)) {
      ASSIGN_OR_RETURN(battles_[file], client::ParseBattleResults(
                                           path, text, options.on_cut_off));
      return absl::OkStatus();
    }
    options.apple_steps = true;
    ASSIGN_OR_RETURN(auto runs, client::ParseRuns(path, text, options));
    for (client::Results& results : runs) {
      RETURN_IF_ERROR(AddToGroup(file, std::move(results)));
    }
    return absl::OkStatus();
  }

  absl::Status AddToGroup(size_t file, client::Results results) {
    RETURN_IF_ERROR(CheckSeedsDiffer(paths_[file], results));
    auto group = std::ranges::find_if(groups_, [&](const RunGroup& known) {
      return HaveSameRules(known.results.front().run, results.run);
    });
    if (group == groups_.end()) group = groups_.emplace(group);
    if (group->files.size() == kMaxRunsInGroup) {
      return absl::InvalidArgumentError(
          absl::StrCat("report takes at most ", kMaxRunsInGroup,
                       " runs under the same rules"));
    }
    group->files.push_back(file);
    group->results.push_back(std::move(results));
    return absl::OkStatus();
  }

  absl::Status AddSection(const client::Client& client, const RunGroup& group) {
    ASSIGN_OR_RETURN(const auto catalog, client.ListBots());
    std::vector<LabelSource> sources;
    sources.reserve(group.files.size());
    for (size_t i = 0; i < group.files.size(); ++i) {
      const v1::Run& run = group.results[i].run;
      sources.push_back({run.bot(), run.name(), paths_[group.files[i]]});
    }
    const std::vector<std::string> labels = RunLabels(sources, catalog);
    pages::v1::ReportSection& section = *report_.add_sections();
    *section.mutable_rules() = group.results.front().run.rules();
    for (size_t i = 0; i < group.files.size(); ++i) {
      pages::v1::ReportedRun& run = *section.add_runs();
      const absl::Status measured = MeasureRun(client, group.results[i], run);
      if (!measured.ok()) return InFile(sources[i].path, measured);
      run.set_file(file_labels_[group.files[i]]);
      run.set_label(labels[i]);
      if (run.profile().apple_costs().empty() &&
          run.summary().apples().max() > 0) {
        without_apple_steps_.insert(group.files[i]);
      }
    }
    return RankRuns(client, group.results, section);
  }

  absl::Status AddBattles(const client::Client& client, size_t file,
                          const client::BattleResults& results) {
    ASSIGN_OR_RETURN(const auto catalog, client.ListBattleBots());
    const absl::StatusOr<v1::BattleSummary> summary =
        client.SummarizeBattles(results);
    if (!summary.ok()) return InFile(paths_[file], summary.status());
    pages::v1::ReportedBattles& battles = *report_.add_battles();
    battles.set_file(file_labels_[file]);
    *battles.mutable_run() = results.run;
    *battles.mutable_summary() = *summary;
    for (const int bot : BestFirst(*summary)) battles.add_order(bot);
    for (const auto& row : Conclusions(results.run, *summary))
      battles.add_conclusions(absl::StrJoin(row, " "));
    auto& bots = *battles.mutable_run()->mutable_bots();
    LabelBots({bots.pointer_begin(), bots.pointer_end()}, catalog);
    return absl::OkStatus();
  }

  std::vector<std::string> paths_;
  FlagText html_;
  ServerFlags server_;
  std::vector<std::string> file_labels_;
  std::vector<RunGroup> groups_;
  // These two are by a file's place in paths_.
  std::map<size_t, client::BattleResults> battles_;
  std::set<size_t> without_apple_steps_;
  pages::v1::Report report_;
};

}  // namespace

std::unique_ptr<Command> MakeReportCommand() {
  return std::make_unique<ReportCommand>();
}

}  // namespace snakepit::cli
