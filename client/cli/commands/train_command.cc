// snakepit train

#include <filesystem>
#include <iostream>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/model_file.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/flags/training_flags.h"
#include "client/cli/output/progress_bar.h"
#include "client/cli/terminal/screen.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

constexpr uint64_t kDefaultReportGames = 50;

bool IsPpo(const v1::TrainingSettings& settings) {
  return settings.method() == v1::TRAINING_METHOD_PPO;
}

// Prints the learning curve, and saves each checkpoint.
class TrainingRecorder {
 public:
  TrainingRecorder(std::string path, bool prints_csv)
      : path_(std::move(path)), prints_csv_(prints_csv), bar_(path_) {}

  absl::Status Record(const v1::TrainResponse& news) {
    bar_.Erase();
    absl::Status status = RecordSilently(news);
    Flush();
    status.Update(FlushOutput());
    bar_.ShowText(done_, absl::StrCat(Grouped(saved_games_), " games"));
    return status;
  }

  // Leaves the printing to Conclude, for when a view has the terminal.
  absl::Status RecordSilently(const v1::TrainResponse& news) {
    if (news.has_start()) Begin(news.start());
    if (news.has_progress()) AddToCurve(news.progress());
    if (news.has_checkpoint()) {
      RETURN_IF_ERROR(SaveModelFile(path_, news.checkpoint().model()));
      saved_games_ = news.checkpoint().games();
    }
    return absl::OkStatus();
  }

  // Adds what became of the file to the way in which the call ended.
  absl::Status Conclude(const absl::Status& status) {
    bar_.Erase();
    Flush();
    const std::string saved =
        saved_games_ == 0
            ? "nothing was saved yet"
            : absl::StrCat(Quoted(path_), " holds the model after ",
                           Grouped(saved_games_), " games");
    if (status.ok()) {
      std::cerr << saved
                << (done_ == 0 ? " already; raise --games or --steps, or start "
                                 "over with --fresh"
                               : "; it plays as net:model=FILE")
                << '\n';
      return status;
    }
    if (const auto blamed = client::FieldErrorOf(status);
        blamed.has_value() && blamed->field() == "resume_from") {
      return {
          status.code(),
          absl::StrCat("cannot resume from ", Quoted(path_), ": ",
                       blamed->description(),
                       ". Choose another --out, or replace it with --fresh")};
    }
    if (absl::IsCancelled(status)) {
      return absl::CancelledError(absl::StrCat(
          "stopped; ", saved,
          saved_games_ == 0 ? "" : ", from which training resumes"));
    }
    if (saved_games_ == 0) return status;
    return {status.code(), absl::StrCat(status.message(), "; ", saved)};
  }

 private:
  void Flush() {
    std::cerr << std::exchange(unprinted_notes_, {});
    std::cout << std::exchange(unprinted_curve_, {}) << std::flush;
  }

  void Begin(const v1::TrainingStart& start) {
    start_ = start;
    saved_games_ = start.games();
  }

  void BeginCurve() {
    if (start_.games() > 0) {
      absl::StrAppend(&unprinted_notes_, "resuming ", Quoted(path_), " after ",
                      Grouped(start_.games()), " games\n");
    }
    absl::StrAppend(&unprinted_curve_,
                    prints_csv_
                        ? "games,steps,mean_apples,max_apples,mean_steps,"
                          "mean_loss,exploration"
                        : "    games  mean apples  best  mean steps     "
                          "loss  random moves",
                    !IsPpo(start_.settings()) ? ""
                    : prints_csv_             ? ",filled"
                                              : "  filled",
                    "\n");
  }

  void AddToCurve(const v1::TrainingProgress& point) {
    if (done_ == 0) BeginCurve();
    done_ = point.done();
    if (point.recent_games() == 0) return;
    const std::string loss =
        point.has_mean_loss() ? absl::StrFormat("%.3f", point.mean_loss()) : "";
    if (prints_csv_) {
      unprinted_curve_ +=
          absl::StrCat(point.games(), ",", point.steps(), ",",
                       point.mean_apples(), ",", point.max_apples(), ",",
                       point.mean_steps(), ",", loss, ",", point.exploration());
    } else {
      unprinted_curve_ += absl::StrFormat(
          "%9s %12.1f %5d %11s %8s %12.1f%%", Grouped(point.games()),
          point.mean_apples(), point.max_apples(),
          Grouped(point.mean_steps(), 0), loss, 100 * point.exploration());
    }
    if (IsPpo(start_.settings())) {
      unprinted_curve_ +=
          prints_csv_ ? absl::StrCat(",", point.filled())
                      : absl::StrFormat(" %6.1f%%", 100 * point.filled());
    }
    unprinted_curve_ += '\n';
  }

  const std::string path_;
  const bool prints_csv_;
  ProgressBar bar_;
  v1::TrainingStart start_;
  uint64_t saved_games_ = 0;
  double done_ = 0;
  std::string unprinted_notes_;
  std::string unprinted_curve_;
};

class TrainCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--games", "N", "Train until the model has played N (default 1500)",
         &games_},
        {"--steps", "N",
         "Or until it has made N steps (default for ppo 30000000)", &steps_},
        {"--minutes", "N", "Or for N minutes from now", &minutes_},
        {"--out", "FILE",
         "The model, resumed if it exists (default: named after the settings)",
         &out_},
        {"--fresh", "", "Replace the file instead of resuming", &fresh_},
        {"--save-every", "N",
         "Games between reports and saves (default 50; ppo 2000)",
         &save_every_},
        {"--format", "FORMAT", "The learning curve as table (default) or csv",
         &format_},
        {"--threads", "N",
         "Workers of the private server (default for ppo: one for each core)",
         &threads_},
        {"--watch", "", "Show the net playing as it learns", &watch_}};
    settings_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(
        auto format,
        ParseChoice("--format", format_.value_or("table"), {"table", "csv"}));
    ASSIGN_OR_RETURN(auto request, ReadRequest());
    if (watch_) {
      RETURN_IF_ERROR(terminal::PrepareTerminal(
          "--watch", "Leave it out for the curve as text"));
    }
    const std::stop_token stop = InterruptToken();
    // Q-learning takes one worker, and another plays the game on the screen.
    uint64_t threads = IsPpo(request.settings()) ? 0 : watch_ ? 2 : 1;
    if (threads_.has_value()) {
      ASSIGN_OR_RETURN(threads, ParseNumber("--threads", *threads_, 1, 1024));
    }
    ASSIGN_OR_RETURN(auto client, server_.Connect(threads));
    ASSIGN_OR_RETURN(auto plan, client.PlanTraining(request.settings()));
    // Only the last part of its name is used, so that a server cannot choose
    // the folder.
    const std::string path = out_.value_or(
        std::filesystem::path(plan.file_name()).filename().string());
    RETURN_IF_ERROR(ResumeIfThere(path, request));
    TrainingRecorder recorder(path, format == "csv");
    if (watch_) {
      return recorder.Conclude(terminal::TrainOnScreen(
          client, request, [&](const v1::TrainResponse& news) {
            return recorder.RecordSilently(news);
          }));
    }
    return recorder.Conclude(client.Train(
        request,
        [&](const v1::TrainResponse& news) { return recorder.Record(news); },
        stop));
  }

 private:
  absl::StatusOr<v1::TrainRequest> ReadRequest() const {
    v1::TrainRequest request;
    ASSIGN_OR_RETURN(auto settings, settings_.Read());
    *request.mutable_settings() = settings;
    if (games_.has_value()) {
      ASSIGN_OR_RETURN(auto games, ParseNumber("--games", *games_, 1));
      request.set_games(games);
    }
    if (steps_.has_value()) {
      ASSIGN_OR_RETURN(auto steps, ParseNumber("--steps", *steps_, 1));
      request.set_steps(steps);
    }
    if (minutes_.has_value()) {
      double minutes = 0;
      if (!absl::SimpleAtod(*minutes_, &minutes) || !(minutes > 0)) {
        return absl::InvalidArgumentError(
            absl::StrCat("--minutes is ", Quoted(*minutes_),
                         ", but must be a number above 0"));
      }
      request.set_seconds(60 * minutes);
    }
    if (!IsPpo(settings)) request.set_checkpoint_games(kDefaultReportGames);
    if (save_every_.has_value()) {
      ASSIGN_OR_RETURN(auto games,
                       ParseNumber("--save-every", *save_every_, 1));
      request.set_checkpoint_games(games);
    }
    if (request.has_checkpoint_games())
      request.set_progress_games(request.checkpoint_games());
    return request;
  }

  absl::Status ResumeIfThere(const std::string& path,
                             v1::TrainRequest& request) const {
    namespace fs = std::filesystem;
    std::error_code error;
    const bool exists = fs::exists(path, error);
    const fs::path folder = fs::absolute(path, error).parent_path();
    if (exists ? !fs::is_regular_file(path, error)
               : !fs::is_directory(folder, error)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cannot save the model ", Quoted(path), ": ",
          exists ? "it is not a plain file" : "there is no such folder"));
    }
    if (exists && !fresh_) {
      ASSIGN_OR_RETURN(auto bytes, ReadModelFile(path));
      request.set_resume_from(std::move(bytes));
    }
    return absl::OkStatus();
  }

  FlagText games_;
  FlagText steps_;
  FlagText minutes_;
  FlagText threads_;
  FlagText out_;
  bool fresh_ = false;
  FlagText save_every_;
  FlagText format_;
  bool watch_ = false;
  TrainingFlags settings_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeTrainCommand() {
  return std::make_unique<TrainCommand>();
}

}  // namespace snakepit::cli
