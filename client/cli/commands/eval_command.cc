// snakepit eval

#include <unistd.h>

#include <filesystem>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/model_file.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/rules_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/summary_table.h"
#include "server/base/status_macros.h"
#include "snakepit/formats.h"

namespace snakepit::cli {
namespace {

class EvalCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "",
         "name[:key=value,...], bot.py, exec:COMMAND or http://HOST:PORT; "
         "several share one table",
         &names_},
        {"--format", "FORMAT", "table (default), jsonl or csv", &format_flag_},
        {"--moves", "", "Add each game's moves to jsonl or csv",
         &detail_.moves},
        {"--apple-steps", "", "Add the step of each apple to jsonl or csv",
         &detail_.apple_steps},
        {"--save-lost", "FOLDER",
         "Save the replay of each game that does not fill the board",
         &lost_folder_}};
    seeds_.AddTo(flags);
    bots_.AddTo(flags);
    rules_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(ReadOutputFlags());
    ASSIGN_OR_RETURN(auto request, ReadRunFlags(rules_, seeds_, bots_));
    request.set_include_moves(detail_.moves || lost_folder_.has_value());
    request.set_include_apple_steps(detail_.apple_steps);
    ASSIGN_OR_RETURN(auto client, server_.Connect(request.threads()));
    RETURN_IF_ERROR(AttachRivalModel(client, *request.mutable_rules()));
    std::vector<client::RunReport> reports;
    absl::Status status;
    for (const std::string& name : names_) {
      status = Evaluate(client, request, name, reports);
      if (!status.ok()) break;
    }
    if (reports.empty()) return status;
    if (format_ == "jsonl")
      std::cout << client::JsonLine(reports.front().summary) << '\n';
    if (format_ == "table") {
      std::cout << (names_.size() == 1 ? SummaryTable(reports.front())
                                       : OverviewTable(names_, reports));
    }
    return status;
  }

 private:
  absl::Status ReadOutputFlags() {
    ASSIGN_OR_RETURN(auto format,
                     ParseChoice("--format", format_flag_.value_or("table"),
                                 {"table", "jsonl", "csv"}));
    format_ = format;
    if (format_ == "table" && (detail_.moves || detail_.apple_steps)) {
      return absl::InvalidArgumentError(
          "--moves and --apple-steps need --format jsonl or csv");
    }
    if (names_.size() > 1 && (format_ != "table" || lost_folder_.has_value())) {
      return absl::InvalidArgumentError(
          "jsonl, csv and --save-lost are for one bot at a time");
    }
    std::error_code error;
    if (lost_folder_.has_value())
      std::filesystem::create_directories(*lost_folder_, error);
    if (!error) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "cannot create ", Quoted(*lost_folder_), ": ", error.message()));
  }

  absl::Status SaveIfLost(const v1::Run& run,
                          const v1::GameResult& game) const {
    if (!lost_folder_.has_value() ||
        game.score().outcome() == v1::OUTCOME_FILLED)
      return absl::OkStatus();
    return client::WriteReplayFile(
        absl::StrCat(*lost_folder_, "/seed-", game.seed(), ".json"),
        client::ReplayOf(run, game));
  }

  // Prints the games as they come, and adds a report if the run began.
  absl::Status Evaluate(const client::Client& client,
                        const v1::EvaluateRequest& request,
                        const std::string& name,
                        std::vector<client::RunReport>& reports) const {
    ASSIGN_OR_RETURN(auto contestant,
                     bots_.Open(client, name, request.rules()));
    ProgressBar bar(name);
    const bool shares_terminal = isatty(STDOUT_FILENO) != 0;
    const auto print = [&](const std::string& line) {
      if (shares_terminal) bar.Erase();
      std::cout << line << '\n';
    };
    std::stop_source give_up;
    absl::Status saving;
    v1::Run run;
    client::RunObserver observer;
    observer.on_run = [&](const v1::Run& begun) {
      run = begun;
      if (format_ != "table")
        print(format_ == "csv" ? client::CsvHeader(run, detail_)
                               : client::JsonLine(run));
      std::cout.flush();
    };
    observer.on_game = [&](const v1::GameResult& game) {
      if (format_ != "table")
        print(format_ == "csv" ? client::CsvLine(run, game, detail_)
                               : client::JsonLine(run, game, detail_));
      saving.Update(SaveIfLost(run, game));
    };
    observer.on_progress = [&](const v1::Summary& /*summary*/) {
      // With the disk full, playing on would only waste time.
      if (!std::cout.flush() || !saving.ok()) give_up.request_stop();
    };
    const client::RunReport report =
        PlayGames(client, request, {contestant}, {observer}, bar,
                  give_up.get_token())
            .front();
    if (report.run.has_rules()) reports.push_back(report);
    return saving.ok() ? StatusOf(report) : saving;
  }

  std::vector<std::string> names_;
  FlagText format_flag_;
  FlagText lost_folder_;
  client::GameDetail detail_;
  SeedFlags seeds_;
  BotFlags bots_;
  RulesFlags rules_;
  ServerFlags server_;
  std::string format_;
};

}  // namespace

std::unique_ptr<Command> MakeEvalCommand() {
  return std::make_unique<EvalCommand>();
}

}  // namespace snakepit::cli
