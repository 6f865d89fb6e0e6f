// snakepit compare

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/commands/command.h"
#include "client/cli/commands/lineup.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/output/battle_table.h"
#include "client/cli/output/compared_bots.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

constexpr size_t kMaxComparedBots = 128;
// More would slow each other's moves down, and so lose games to timeouts.
constexpr size_t kCustomBotsAtOnce = 16;

// Bots that play in one call.
struct Heat {
  std::vector<Lineup::Entry*> entries;
  std::vector<Contestant> contestants;
};

// Stops counting at 2^40, which no server allows, so that no sum overflows.
uint64_t CountSeeds(const v1::Seeds& seeds) {
  constexpr uint64_t kCountless = uint64_t{1} << 40;
  uint64_t count = std::min(seeds.hidden_count(), kCountless);
  for (const v1::SeedRange& range : seeds.ranges()) {
    if (range.last() < range.first()) continue;  // The run will refuse it.
    count += std::min(range.last() - range.first(), kCountless) + 1;
  }
  return std::min(count, kCountless);
}

absl::Status CheckNoneIsWorse(const ComparedBots& compared) {
  std::vector<std::string> worse;
  for (uint32_t bot = 1; bot < compared.names.size(); ++bot) {
    if (compared.PairingOf(0, bot).verdict() == v1::VERDICT_FIRST_IS_BETTER)
      worse.push_back(Quoted(compared.names[bot]));
  }
  if (worse.empty()) return absl::OkStatus();
  return GateFailed(absl::StrCat(absl::StrJoin(worse, ", "),
                                 worse.size() == 1 ? " is" : " are",
                                 " worse than ", Quoted(compared.names[0])));
}

// Reads only the file's start. A pipe could not be read again.
bool NamesBattles(const std::string& text) {
  std::error_code ignored;
  if (!NamesResultFile(text) ||
      !std::filesystem::is_regular_file(text, ignored))
    return false;
  std::string start;
  client::ReadTextPieces(
      text, client::kMaxStoredBytes,
      [&](absl::string_view piece) {
        absl::StrAppend(&start, piece);
        const bool has_line =
            absl::StrContains(absl::StripLeadingAsciiWhitespace(start), '\n');
        return has_line ? absl::CancelledError() : absl::OkStatus();
      })
      .IgnoreError();
  return client::HoldsBattles(start);
}

class CompareCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "", "Two or more bots or result files, the baseline first",
         &texts_},
        {"--format", "FORMAT", "table (default), json or csv", &format_},
        {"--fail-if-worse", "", "Exit with 3 if any is worse than the baseline",
         &fails_if_worse_}};
    lineup_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const std::string format,
                     ParseChoice("--format", format_.value_or("table"),
                                 {"table", "json", "csv"}));
    if (NamesBattles(texts_.front())) return CompareBattles(format);
    lineup_.bots().UseAllCores(texts_, kCustomBotsAtOnce);
    RETURN_IF_ERROR(lineup_.Open(texts_, Lineup::Keep::kScoresToCompare));
    RETURN_IF_ERROR(CheckSize());
    absl::Status status = PlayBots();
    // A run that was stopped still compares, if every bot has some games.
    if (CanCompare() && std::ranges::none_of(lineup_.entries(), IsUnplayed)) {
      const absl::StatusOr<ComparedBots> compared = Compare();
      if (compared.ok()) {
        std::cout << (format == "json"  ? ComparisonJson(*compared)
                      : format == "csv" ? ComparisonCsv(*compared)
                                        : ComparisonTable(*compared));
        if (fails_if_worse_) gate_ = CheckNoneIsWorse(*compared);
      }
      status.Update(compared.status());
    }
    status.Update(lineup_.ReportFailures());
    status.Update(gate_);
    return status;
  }

 private:
  absl::Status CompareBattles(const std::string& format) const {
    std::vector<client::BattleResults> runs;
    for (const std::string& path : texts_) {
      ASSIGN_OR_RETURN(
          runs.emplace_back(),
          client::ReadBattleResultFile(path, WarnIfCutOff(path).on_cut_off));
    }
    ASSIGN_OR_RETURN(const auto client, lineup_.server().Connect());
    v1::CompareBattlesResponse joined;
    if (runs.size() > 1) {
      ASSIGN_OR_RETURN(joined, client.CompareBattles(runs));
    } else {
      *joined.mutable_run() = runs[0].run;
      ASSIGN_OR_RETURN(*joined.mutable_summary(),
                       client.SummarizeBattles(runs[0]));
    }
    std::cout << (format == "json" ? client::Dump(client::ToJson(joined)) + "\n"
                  : format == "csv"
                      ? BattleCsv(joined.run(), joined.summary())
                      : BattleTable(joined.run(), joined.summary(), {}));
    return fails_if_worse_
               ? cli::CheckNoneIsWorse(joined.run(), joined.summary())
               : absl::OkStatus();
  }

  static bool IsUnplayed(const Lineup::Entry& entry) {
    return entry.failure.ok() && entry.scores.games.empty();
  }

  // Whether the baseline and one more have not failed.
  bool CanCompare() {
    const auto is_sound = [](const auto& entry) { return entry.failure.ok(); };
    return is_sound(lineup_.entries().front()) &&
           std::ranges::count_if(lineup_.entries(), is_sound) >= 2;
  }

  absl::Status CheckSize() {
    const std::vector<Lineup::Entry>& entries = lineup_.entries();
    RETURN_IF_ERROR(entries.front().failure);
    if (entries.size() < 2 || entries.size() > kMaxComparedBots) {
      return absl::InvalidArgumentError(absl::StrCat(
          "compare takes 2 to ", kMaxComparedBots, " bots or result files"));
    }
    const uint64_t seeds = CountSeeds(lineup_.request().seeds());
    if (seeds == 0) return absl::OkStatus();
    uint64_t games = 0;
    for (const Lineup::Entry& entry : entries)
      games += entry.is_from_file ? entry.scores.games.size() : seeds;
    return lineup_.client().CheckRoomToCompare(games);
  }

  // Custom bots go first, and on hidden seeds all together, so that none of
  // them can learn a seed from another's game. Built-in bots never see seeds.
  std::vector<Heat> OpenBots() {
    const bool is_hidden = lineup_.request().seeds().has_hidden_count();
    std::vector<Heat> heats;
    std::vector<Heat> built_in;
    for (Lineup::Entry& entry : lineup_.entries()) {
      if (entry.is_from_file || !CanCompare()) continue;
      std::optional<Contestant> contestant = lineup_.OpenBot(entry);
      if (!contestant.has_value()) continue;
      if (!contestant->custom.has_value()) {
        built_in.push_back({{&entry}, {*std::move(contestant)}});
        continue;
      }
      if (heats.empty() ||
          (!is_hidden && heats.back().entries.size() == kCustomBotsAtOnce)) {
        heats.emplace_back();
      }
      heats.back().entries.push_back(&entry);
      heats.back().contestants.push_back(*std::move(contestant));
    }
    heats.insert(heats.end(), built_in.begin(), built_in.end());
    return heats;
  }

  absl::Status PlayBots() {
    for (Heat& heat : OpenBots()) {
      if (!CanCompare()) break;
      RETURN_IF_ERROR(PlayHeat(std::exchange(heat, {})));
    }
    return absl::OkStatus();
  }

  absl::Status PlayHeat(const Heat& heat) {
    std::vector<client::RunObserver> observers;
    observers.reserve(heat.entries.size());
    for (Lineup::Entry* const entry : heat.entries) {
      observers.push_back(
          {.on_run = [=](const v1::Run& run) { entry->scores.run = run; },
           .on_game = [=](const auto& game) { entry->scores.Add(game); }});
    }
    v1::EvaluateRequest& request = lineup_.request();
    ProgressBar bar(heat.entries.front()->label());
    const std::vector<client::RunReport> reports =
        PlayGames(lineup_.client(), request, heat.contestants, observers, bar);
    for (size_t i = 0; i < reports.size(); ++i) {
      Lineup::Entry& entry = *heat.entries[i];
      RETURN_IF_ERROR(Lineup::NoteEnd(reports[i], entry));
      if (entry.failure.ok() && request.seeds().has_hidden_count())
        *request.mutable_seeds() = SeedsOf(entry.scores);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<ComparedBots> Compare() {
    ComparedBots compared;
    std::vector<client::Scores> scores;
    scores.reserve(lineup_.entries().size());
    for (Lineup::Entry& entry : lineup_.entries()) {
      if (!entry.failure.ok()) {
        compared.failures.push_back({entry.label(), entry.failure});
        continue;
      }
      compared.names.push_back(entry.label());
      compared.runs.push_back(entry.scores.run);
      scores.push_back(std::move(entry.scores));
    }
    ASSIGN_OR_RETURN(compared.response, lineup_.client().CompareScores(scores));
    return compared;
  }

  std::vector<std::string> texts_;
  FlagText format_;
  bool fails_if_worse_ = false;
  Lineup lineup_;
  absl::Status gate_;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() {
  return std::make_unique<CompareCommand>();
}

}  // namespace snakepit::cli
