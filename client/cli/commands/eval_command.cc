// snakepit eval

#include <unistd.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/cli/commands/command.h"
#include "client/cli/commands/lineup.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/out_file.h"
#include "client/cli/output/run_printer.h"
#include "client/cpp/base/status_macros.h"
#include "snakepit/formats.h"

namespace snakepit::cli {
namespace {

class EvalCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "",
         "name[:key=value,...], bot.py, bot.js, exec:COMMAND, http://HOST:PORT "
         "or a "
         "result file; several are listed best first",
         &texts_},
        {"--format", "FORMAT", "table (default), jsonl or csv", &format_},
        {"--moves", "", "Add each game's moves to jsonl or csv",
         &detail_.moves},
        {"--apple-steps", "", "Add the step of each apple to jsonl or csv",
         &detail_.apple_steps},
        {"--save-lost", "FOLDER",
         "Save the replay of each game that does not fill the board",
         &lost_folder_}};
    out_.AddTo(flags);
    lineup_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const RunPrinter::Format format, ReadFormat());
    if (lost_folder_.has_value()) {
      RETURN_IF_ERROR(CreateFolder(*lost_folder_));
    }
    RETURN_IF_ERROR(ReadEarlierRuns());
    lineup_.bots().UseAllCores();
    RETURN_IF_ERROR(lineup_.Open(texts_, Lineup::Keep::kWholeGames));
    lineup_.request().set_include_moves(detail_.moves ||
                                        lost_folder_.has_value());
    lineup_.request().set_include_apple_steps(detail_.apple_steps);
    printer_.emplace(format, detail_, lineup_.entries().size() > 1);
    if (out_.is_wanted())
      printer_->CopyTo(std::bind_front(&OutFile::AddLine, &out_));
    absl::Status status;
    for (size_t i = 0; i < lineup_.entries().size() && status.ok(); ++i)
      status = BlameResume(out_, Evaluate(i));
    status.Update(out_.Flush());
    status.Update(printer_->Finish());
    status.Update(lineup_.ReportFailures());
    return status;
  }

 private:
  absl::StatusOr<RunPrinter::Format> ReadFormat() const {
    ASSIGN_OR_RETURN(const std::string format,
                     ParseChoice("--format", format_.value_or("table"),
                                 {"table", "jsonl", "csv"}));
    if (format == "jsonl") return RunPrinter::Format::kJsonl;
    if (format == "csv") return RunPrinter::Format::kCsv;
    if ((!detail_.moves && !detail_.apple_steps) || out_.is_wanted())
      return RunPrinter::Format::kTable;
    return absl::InvalidArgumentError(
        "--moves and --apple-steps need --format jsonl or csv, or --out");
  }

  absl::Status ReadEarlierRuns() {
    ASSIGN_OR_RETURN(const std::string text, out_.Open());
    if (!HasGames(text)) return absl::OkStatus();
    ASSIGN_OR_RETURN(
        earlier_, client::ParseRuns(out_.path(), text, {.apple_steps = true}));
    // Games can be added only at the end of the file.
    const auto unfinished =
        std::ranges::find_if(earlier_, [](const auto& results) {
          return results.games.size() < results.run.planned_games();
        });
    if (unfinished != earlier_.end())
      earlier_.erase(unfinished + 1, earlier_.end());
    uint64_t games = 0;
    for (const client::Results& results : earlier_)
      games += results.games.size();
    out_.KeepGames(text, games);
    return absl::OkStatus();
  }

  // Returns only errors that end the whole command.
  absl::Status Evaluate(size_t index) {
    Lineup::Entry& entry = lineup_.entries()[index];
    run_.reset();
    replay_folder_ = lost_folder_;
    if (lost_folder_.has_value() && lineup_.entries().size() > 1) {
      *replay_folder_ += "/" + FolderOfBot(index, entry.label());
      RETURN_IF_ERROR(CreateFolder(*replay_folder_));
    }
    const absl::Status status = !entry.failure.ok()  ? absl::OkStatus()
                                : entry.is_from_file ? ShowStoredRun(entry)
                                                     : Play(entry);
    if (!run_.has_value() && !entry.failure.ok())
      printer_->AddFailure({entry.label(), entry.failure});
    return writing_.ok() ? status : writing_;
  }

  absl::Status Play(Lineup::Entry& entry) {
    const std::optional<Contestant> contestant = lineup_.OpenBot(entry);
    if (!contestant.has_value()) return absl::OkStatus();
    ProgressBar bar(entry.label());
    const bool shares_terminal = isatty(STDOUT_FILENO) != 0;
    std::stop_source give_up;
    const auto flush = [&] {
      if (shares_terminal && printer_->has_lines_to_print()) bar.Erase();
      writing_.Update(printer_->Flush());
      writing_.Update(out_.Flush());
      // With the disk full, playing on would only waste time.
      if (!writing_.ok()) give_up.request_stop();
    };
    client::RunObserver observer;
    if (runs_begun_ < earlier_.size())
      observer.earlier = &earlier_[runs_begun_];
    observer.on_run = [&](const v1::Run& run) {
      BeginRun(entry, run);
      flush();
    };
    observer.on_game = [&](const v1::GameResult& game) { AddGame(game); };
    observer.on_progress = [&](const v1::Summary& /*summary*/) { flush(); };
    const client::RunReport report =
        PlayGames(lineup_.client(), lineup_.request(), {*contestant},
                  {observer}, bar, give_up.get_token())
            .front();
    if (run_.has_value()) printer_->EndRun(report.summary, report.move_times);
    return Lineup::NoteEnd(report, entry);
  }

  absl::Status ShowStoredRun(Lineup::Entry& entry) {
    const client::Results results = {entry.scores.run, std::move(entry.games)};
    if (rules_.has_value() &&
        *rules_ != results.run.rules().SerializeAsString()) {
      entry.failure = absl::InvalidArgumentError(
          "it was played under other rules than the runs before it");
      return absl::OkStatus();
    }
    const absl::StatusOr<v1::Summary> summary =
        lineup_.client().Summarize(results);
    if (!summary.ok())
      return Lineup::NoteEnd({BlameReplayFile(entry.text, summary.status())},
                             entry);
    BeginRun(entry, results.run);
    for (const v1::GameResult& game : results.games) AddGame(game);
    printer_->EndRun(*summary);
    return printer_->Flush();
  }

  void BeginRun(const Lineup::Entry& entry, const v1::Run& run) {
    ++runs_begun_;
    run_ = run;
    run_->set_name(entry.name);
    if (!rules_.has_value()) rules_ = run.rules().SerializeAsString();
    printer_->BeginRun(entry.label(), *run_);
  }

  void AddGame(const v1::GameResult& game) {
    printer_->AddGame(game);
    if (!replay_folder_.has_value() || !game.has_moves() ||
        game.score().outcome() == v1::OUTCOME_FILLED) {
      return;
    }
    writing_.Update(client::WriteReplayFile(
        absl::StrCat(*replay_folder_, "/seed-", game.seed(), ".json"),
        client::ReplayOf(*run_, game)));
  }

  std::vector<std::string> texts_;
  FlagText format_;
  FlagText lost_folder_;
  client::GameDetail detail_;
  OutFile out_;
  Lineup lineup_;

  std::vector<client::Results> earlier_;
  size_t runs_begun_ = 0;
  std::optional<RunPrinter> printer_;
  std::optional<std::string> rules_;  // Of the first run, serialized.
  absl::Status writing_;
  // Of the present entry. The run is set once it has begun.
  std::optional<v1::Run> run_;
  std::optional<std::string> replay_folder_;
};

}  // namespace

std::unique_ptr<Command> MakeEvalCommand() {
  return std::make_unique<EvalCommand>();
}

}  // namespace snakepit::cli
