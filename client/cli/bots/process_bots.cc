// Runs the bots that are child processes: bot.py, bot.js and exec:COMMAND.

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/child_process.h"
#include "client/cli/bots/external_bots.h"
#include "client/cli/bots/state_line.h"
#include "client/cpp/base/status_macros.h"
#include "client/web/files.h"
#include "python_runner.h"

namespace snakepit::cli {
namespace {

using client::Board;
using client::Direction;
using Clock = ChildProcess::Clock;

// Starting up is not charged to the first move.
constexpr std::chrono::seconds kPythonLoadTime(60);
constexpr std::chrono::seconds kCommandStartTime(10);
// A game's first move may take this much longer than the others.
constexpr std::chrono::seconds kWarmUpTime(10);
// At the end of a run, to save its work.
constexpr std::chrono::seconds kExitTime(5);

// Runs the two embedded files, which arrive as arguments. The board stands in
// for the package's module only while the runner imports it, so that a bot can
// still import the real package.
constexpr char kPythonLoader[] = R"(
import sys, types
sys.path[:] = [folder for folder in sys.path if folder]
source, board = sys.argv.pop(1), types.ModuleType("snakepit_board")
sys.modules["snakepit_board"] = sys.modules["snakepit._board"] = board
exec(compile(source, "<snakepit>", "exec"), vars(board))
runner = {"__name__": "runner"}
exec(compile(sys.argv.pop(1), "<snakepit>", "exec"), runner)
del sys.modules["snakepit._board"]
runner["main"](source)
)";

// The runner sends a traceback on one line, with form feeds for its line ends.
std::string Traceback(absl::string_view line) {
  return absl::StrReplaceAll(line.substr(1), {{"\f", "\n"}});
}

// Reads {"move": "up", "note": "..."}. A Battlesnake's "shout" will do too.
std::optional<Direction> ParseMoveWithNote(absl::string_view line,
                                           std::string& note) {
  const auto answer = nlohmann::json::parse(line.begin(), line.end(), nullptr,
                                            /*allow_exceptions=*/false);
  const auto text_at = [&](const char* key) {
    return answer.contains(key) && answer[key].is_string()
               ? answer[key].get<std::string>()
               : "";
  };
  note = text_at(answer.contains("note") ? "note" : "shout");
  return ParseDirection(text_at("move"));
}

// The processes of one bot. Thread-safe.
class Program {
 public:
  Program(std::string name, std::vector<std::string> words, bool is_python,
          const BotOptions& options)
      : name_(std::move(name)),
        label_(options.label),
        words_(std::move(words)),
        is_python_(is_python),
        move_timeout_(options.move_timeout) {
    if (options.is_muted) {
      words_.insert(words_.begin(),
                    {"/bin/sh", "-c", R"(exec "$@" 2>/dev/null)", "snakepit"});
    }
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  ~Program() {
    while (auto process = TakeIdle()) Retire(std::move(process));
    const auto deadline = Clock::now() + kExitTime;
    if (std::ranges::all_of(retired_, [&](const auto& process) {
          return process->AwaitExit(deadline);
        })) {
      return;
    }
    std::cerr << Quoted(name_) << " was killed, since it did not exit within "
              << kExitTime.count() << " s of the end of its input.\n";
  }

  bool is_python() const { return is_python_; }
  std::chrono::milliseconds move_timeout() const { return move_timeout_; }

  // Null if none is waiting for a game.
  std::unique_ptr<ChildProcess> TakeIdle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<ChildProcess> process = std::move(idle_.back());
    idle_.pop_back();
    return process;
  }

  void PutIdle(std::unique_ptr<ChildProcess> process) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(process));
  }

  // Asks a process to stop, and lets it finish in its own time.
  void Retire(std::unique_ptr<ChildProcess> process) {
    process->CloseInput();
    // The runner reads nothing while it foresees moves, but stops if it cannot
    // write.
    if (is_python_) process->CloseOutput();
    const std::lock_guard lock(mutex_);
    std::erase_if(retired_, [](const auto& earlier) {
      return earlier->AwaitExit(Clock::now());
    });
    retired_.push_back(std::move(process));
  }

  // A bot that hangs on its first move game after game would use up the whole
  // allowance each time, so it is then held to what it has needed before.
  Clock::duration WarmUpAllowance() {
    const std::lock_guard lock(mutex_);
    if (late_warm_ups_ < 2) return kWarmUpTime;
    return std::min<Clock::duration>(kWarmUpTime, 2 * longest_warm_up_);
  }

  void NoteWarmUp(Clock::duration time, bool was_late) {
    const std::lock_guard lock(mutex_);
    late_warm_ups_ = was_late ? late_warm_ups_ + 1 : 0;
    if (!was_late) longest_warm_up_ = std::max(longest_warm_up_, time);
  }

  absl::StatusOr<std::unique_ptr<ChildProcess>> Start() const {
    ASSIGN_OR_RETURN(auto process, ChildProcess::Start(words_, label_));
    if (!is_python_) return process;
    const absl::StatusOr<std::string> line =
        process->ReadLine(Clock::now() + kPythonLoadTime);
    if (line.ok() && *line == "ready") return process;
    if (absl::IsCancelled(line.status())) return line.status();
    const std::string why =
        process->could_not_run()
            ? "Install python3 for a bot.py, or name a Python in "
              "SNAKEPIT_PYTHON. A bot.js needs node"
        : line.ok() ? Traceback(*line)
                    : std::string(line.status().message());
    return absl::FailedPreconditionError(
        absl::StrCat("cannot load ", Quoted(name_), ":\n", why));
  }

  // Sends the first state and waits until it is read, which is the only sign
  // that a command has started up. After one such wait has failed, later ones
  // are short.
  absl::Status AwaitFirstRead(ChildProcess& process, const std::string& line) {
    const auto deadline =
        Clock::now() + move_timeout_ +
        (never_reads_ ? Clock::duration() : kCommandStartTime);
    absl::Status status = process.Write(line, deadline);
    if (status.ok()) status = process.AwaitReading(deadline);
    never_reads_ = absl::IsDeadlineExceeded(status);
    return status;
  }

 private:
  const std::string name_;
  const std::string label_;
  std::vector<std::string> words_;
  const bool is_python_;
  const std::chrono::milliseconds move_timeout_;
  std::atomic<bool> never_reads_ = false;
  std::mutex mutex_;
  std::vector<std::unique_ptr<ChildProcess>> idle_;
  std::vector<std::unique_ptr<ChildProcess>> retired_;
  int late_warm_ups_ = 0;  // In a row.
  Clock::duration longest_warm_up_{0};
};

class ProcessBot final : public client::Bot {
 public:
  explicit ProcessBot(std::shared_ptr<Program> program)
      : program_(std::move(program)) {}
  ProcessBot(const ProcessBot&) = delete;
  ProcessBot& operator=(const ProcessBot&) = delete;

  ~ProcessBot() override {
    if (process_ != nullptr) program_->Retire(std::move(process_));
  }

  absl::Status OnGameStart(const Board& /*board*/,
                           const client::GameStart& start) override {
    bot_seed_ = start.bot_seed;
    process_ = program_->TakeIdle();
    // What it printed after its last game is no fault of this one.
    if (process_ != nullptr && !process_->HasOutput()) return absl::OkStatus();
    process_.reset();
    absl::StatusOr<std::unique_ptr<ChildProcess>> started = program_->Start();
    if (!started.ok()) return end_ = started.status();
    process_ = *std::move(started);
    is_starting_up_ = !program_->is_python();
    return absl::OkStatus();
  }

  absl::StatusOr<Direction> Move(const Board& board) override {
    if (process_ == nullptr) return end_;
    const absl::StatusOr<std::string> line = Ask(board);
    if (!line.ok()) return Fail(line.status(), board);
    absl::string_view word = *line;
    if (program_->is_python() && absl::StartsWith(word, "!")) {
      more_follow_ = false;
      return absl::UnknownError(Traceback(word));
    }
    more_follow_ = program_->is_python() && absl::ConsumeSuffix(&word, "+");
    note_.clear();
    if (const auto direction = ParseDirection(word)) return *direction;
    if (const auto direction = ParseMoveWithNote(word, note_))
      return *direction;
    const absl::Status babble = absl::UnknownError(
        absl::StrCat("the bot printed ", Quoted(word),
                     ", not up, right, down or left. Other output belongs on "
                     "standard error"));
    return board.is_battle() ? babble : Fail(babble, board);
  }

  std::string Shout() const override { return note_; }

  void OnGameOver(const Board& /*board*/) override {
    if (process_ == nullptr) return;
    if (more_follow_) {
      program_->Retire(std::move(process_));
    } else if (owes_answer_ && !process_->ReadLine({}).ok()) {
      process_.reset();
    } else {
      program_->PutIdle(std::move(process_));
    }
  }

 private:
  absl::StatusOr<std::string> Ask(const Board& board) {
    auto deadline = Clock::now() + program_->move_timeout();
    if (more_follow_) return process_->ReadLine(deadline);
    if (owes_answer_) {
      RETURN_IF_ERROR(process_->ReadLine(deadline).status());
      owes_answer_ = false;
    }
    const bool is_first = std::exchange(is_first_move_, false);
    RETURN_IF_ERROR(Tell(program_->is_python()
                             ? RunnerLine(board, bot_seed_, is_first)
                             : StateLine(board, bot_seed_)));
    const auto told = Clock::now();
    if (is_first)
      deadline = told + program_->move_timeout() + program_->WarmUpAllowance();
    absl::StatusOr<std::string> line = process_->ReadLine(deadline);
    owes_answer_ = absl::IsDeadlineExceeded(line.status());
    if (is_first) program_->NoteWarmUp(Clock::now() - told, owes_answer_);
    return line;
  }

  absl::Status Tell(const std::string& state) {
    if (std::exchange(is_starting_up_, false))
      return program_->AwaitFirstRead(*process_, state);
    if (process_->HasOutput()) {
      return absl::UnknownError(
          "the bot printed more than one line for one state");
    }
    return process_->Write(state, Clock::now() + program_->move_timeout());
  }

  // Returns the error to report, and ends the process unless it can go on.
  absl::Status Fail(absl::Status status, const Board& board) {
    if (absl::IsCancelled(status)) return status;
    if (process_->could_not_run()) {
      status = absl::FailedPreconditionError(
          "the bot's command was not found, or cannot be run");
    } else if (absl::IsDeadlineExceeded(status)) {
      status = absl::DeadlineExceededError(
          absl::StrCat("the bot gave no answer within ",
                       program_->move_timeout().count(), " ms (--move-timeout)",
                       program_->is_python()
                           ? ""
                           : ". Does it flush its output after each line?"));
      // A battle goes on, so the bot keeps its memory of the game.
      if (board.is_battle() && owes_answer_) return status;
    }
    process_.reset();
    return end_ = status;
  }

  const std::shared_ptr<Program> program_;
  std::unique_ptr<ChildProcess> process_;
  // Why there is no process.
  absl::Status end_ =
      absl::InternalError("the bot's game has not been started");
  uint64_t bot_seed_ = 0;
  std::string note_;
  bool is_first_move_ = true;
  // A new command has not yet read anything.
  bool is_starting_up_ = false;
  // The next line is a late answer, which must not pass for a new one.
  bool owes_answer_ = false;
  // The Python runner foresees positions as Board does, and answers unasked.
  bool more_follow_ = false;
};

client::CustomBot BotOf(std::shared_ptr<Program> program) {
  return {.name = "", .make = [program = std::move(program)] {
            return std::make_unique<ProcessBot>(program);
          }};
}

// `words` start the runner of the file at `path`.
absl::StatusOr<client::CustomBot> OpenFile(const std::string& path,
                                           std::vector<std::string> words,
                                           const BotOptions& options) {
  if (access(path.c_str(), R_OK) != 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read ", Quoted(path), ": ", std::strerror(errno)));
  }
  const auto program =
      std::make_shared<Program>(path, std::move(words), true, options);
  ASSIGN_OR_RETURN(auto first, program->Start());
  program->PutIdle(std::move(first));
  return BotOf(program);
}

}  // namespace

std::optional<Direction> ParseDirection(absl::string_view word) {
  // A JSON string is forgiven, since the states are JSON.
  if (word.size() > 2 && word.front() == '"' && word.back() == '"')
    word = word.substr(1, word.size() - 2);
  for (const Direction direction : {Direction::kUp, Direction::kRight,
                                    Direction::kDown, Direction::kLeft}) {
    if (word.size() == 1 ? absl::ascii_toupper(word[0]) == Letter(direction)
                         : absl::EqualsIgnoreCase(word, Name(direction))) {
      return direction;
    }
  }
  return std::nullopt;
}

absl::StatusOr<client::CustomBot> OpenPythonBot(const std::string& path,
                                                const std::string& parameters,
                                                const BotOptions& options) {
  const char* const python = std::getenv("SNAKEPIT_PYTHON");
  return OpenFile(path,
                  {python != nullptr && *python != '\0' ? python : "python3",
                   "-B", "-u", "-c", kPythonLoader, kPythonBoard, kPythonRunner,
                   path, parameters, options.will_battle ? "battle" : "solo"},
                  options);
}

absl::StatusOr<client::CustomBot> OpenJavaScriptBot(const std::string& path,
                                                    const BotOptions& options) {
  // Its runner speaks as Python's does.
  return OpenFile(
      path, {"node", "--input-type=module", "-e", web::kNodeRunner, "--", path},
      options);
}

absl::StatusOr<client::CustomBot> OpenCommandBot(const std::string& command,
                                                 const BotOptions& options) {
  if (absl::StripAsciiWhitespace(command).empty()) {
    return absl::InvalidArgumentError(
        "exec: needs a command, as in 'exec:ruby bot.rb'");
  }
  // A Python program would otherwise hold its answers back in a buffer.
  return BotOf(std::make_shared<Program>(
      command,
      std::vector<std::string>{"env", "PYTHONUNBUFFERED=1", "sh", "-c",
                               command},
      false, options));
}

}  // namespace snakepit::cli
