// Runs the bots that are child processes: bot.py and exec:COMMAND.

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/child_process.h"
#include "client/cli/bots/external_bots.h"
#include "python_runner.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

using client::Board;
using client::Direction;
using Clock = ChildProcess::Clock;

// Starting up is not charged to the first move.
constexpr std::chrono::seconds kPythonLoadTime(60);
constexpr std::chrono::seconds kCommandStartTime(10);

// Runs the two embedded files, which arrive as arguments. The board stands in
// for the package's module only while the runner imports it, so that a bot can
// still import the real package.
constexpr char kPythonLoader[] = R"(
import sys, types
sys.path[:] = [folder for folder in sys.path if folder]
board, runner = types.ModuleType("snakepit._board"), {"__name__": "runner"}
exec(compile(sys.argv.pop(1), "<snakepit>", "exec"), vars(board))
sys.modules[board.__name__] = board
exec(compile(sys.argv.pop(1), "<snakepit>", "exec"), runner)
del sys.modules[board.__name__]
runner["main"]()
)";

// Returns the board as a line of JSON. It runs on every move and holds only
// numbers and fixed words, so it skips the JSON library.
std::string StateLine(const Board& board) {
  const auto cell = [](std::string* out, client::Cell at) {
    absl::StrAppend(out, "[", at.x, ",", at.y, "]");
  };
  const auto cells = [&](const auto& list) {
    return absl::StrCat("[", absl::StrJoin(list, ",", cell), "]");
  };
  const auto body = [&](std::string* out, const client::Body& rival) {
    out->append(cells(rival));
  };
  const auto word = [](std::string* out, Direction way) {
    absl::StrAppend(out, "\"", Name(way), "\"");
  };
  return absl::StrCat(
      R"({"game":)", board.game(), R"(,"step":)", board.step(),
      R"(,"steps_left":)", board.steps_left(), R"(,"width":)", board.width(),
      R"(,"height":)", board.height(), R"(,"head":[)", board.head().x, ",",
      board.head().y, R"(],"body":)", cells(board.body()), R"(,"apples":)",
      cells(board.apples()), R"(,"walls":)", cells(board.walls()),
      R"(,"rivals":[)", absl::StrJoin(board.rivals(), ",", body),
      R"(],"heading":")", Name(board.heading()), R"(","safe_moves":[)",
      absl::StrJoin(board.safe_moves(), ",", word), "]}\n");
}

// The runner sends a traceback on one line, with form feeds for its line ends.
std::string Traceback(absl::string_view line) {
  return absl::StrReplaceAll(line.substr(1), {{"\f", "\n"}});
}

// The processes of one bot. Thread-safe.
class Program {
 public:
  Program(std::vector<std::string> words, bool is_python,
          std::chrono::milliseconds move_timeout)
      : words_(std::move(words)),
        is_python_(is_python),
        move_timeout_(move_timeout) {}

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

  absl::StatusOr<std::unique_ptr<ChildProcess>> Start() const {
    ASSIGN_OR_RETURN(auto process, ChildProcess::Start(words_));
    if (!is_python_) return process;
    const absl::StatusOr<std::string> line =
        process->ReadLine(Clock::now() + kPythonLoadTime);
    if (line.ok() && *line == "ready") return process;
    if (absl::IsCancelled(line.status())) return line.status();
    const std::string why =
        process->could_not_run()
            ? "Install python3, or name a Python in SNAKEPIT_PYTHON"
        : line.ok() ? Traceback(*line)
                    : std::string(line.status().message());
    return absl::FailedPreconditionError(
        absl::StrCat("cannot load ", Quoted(words_.back()), ":\n", why));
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
  const std::vector<std::string> words_;
  const bool is_python_;
  const std::chrono::milliseconds move_timeout_;
  std::atomic<bool> never_reads_ = false;
  std::mutex mutex_;
  std::vector<std::unique_ptr<ChildProcess>> idle_;
};

class ProcessBot final : public client::Bot {
 public:
  explicit ProcessBot(std::shared_ptr<Program> program)
      : program_(std::move(program)) {}

  absl::StatusOr<Direction> Move(const Board& board) override {
    absl::StatusOr<std::string> line = Ask(board);
    if (line.ok() && program_->is_python() && absl::StartsWith(*line, "!")) {
      more_follow_ = false;
      return absl::UnknownError(Traceback(*line));
    }
    if (line.ok()) {
      absl::string_view word = *line;
      more_follow_ = program_->is_python() && absl::ConsumeSuffix(&word, "+");
      if (const auto direction = ParseDirection(word)) return *direction;
      line = absl::UnknownError(
          absl::StrCat("the bot printed ", Quoted(word),
                       ", not up, right, down or left. Other output belongs on "
                       "standard error"));
    }
    // The process is ended, since a late answer would pass for the next one.
    const std::unique_ptr<ChildProcess> failed = std::move(process_);
    if (failed != nullptr && failed->could_not_run()) {
      return absl::FailedPreconditionError(
          "the bot's command was not found, or cannot be run");
    }
    if (!absl::IsDeadlineExceeded(line.status())) return line.status();
    return absl::DeadlineExceededError(absl::StrCat(
        "the bot gave no answer within ", program_->move_timeout().count(),
        " ms (--move-timeout)",
        program_->is_python() ? ""
                              : ". Does it flush its output after each line?"));
  }

  void OnGameOver(const Board& /*board*/) override {
    if (process_ != nullptr && !more_follow_)
      program_->PutIdle(std::move(process_));
  }

 private:
  absl::StatusOr<std::string> Ask(const Board& board) {
    if (!more_follow_) {
      RETURN_IF_ERROR(Tell(StateLine(board)));
    }
    return process_->ReadLine(Clock::now() + program_->move_timeout());
  }

  absl::Status Tell(const std::string& state) {
    if (process_ == nullptr) {
      process_ = program_->TakeIdle();
      // What it printed after its last game is no fault of this one.
      if (process_ != nullptr && process_->HasOutput()) process_.reset();
    }
    if (process_ == nullptr) {
      ASSIGN_OR_RETURN(auto started, program_->Start());
      process_ = std::move(started);
      if (!program_->is_python())
        return program_->AwaitFirstRead(*process_, state);
    } else if (process_->HasOutput()) {
      return absl::UnknownError(
          "the bot printed more than one line for one state");
    }
    return process_->Write(state, Clock::now() + program_->move_timeout());
  }

  const std::shared_ptr<Program> program_;
  std::unique_ptr<ChildProcess> process_;
  // The Python runner foresees positions as Board does, and answers unasked.
  bool more_follow_ = false;
};

BotMaker MakerOf(std::shared_ptr<Program> program) {
  return [program = std::move(program)] {
    return std::make_unique<ProcessBot>(program);
  };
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

absl::StatusOr<BotMaker> OpenPythonBot(const std::string& path,
                                       const BotOptions& options) {
  if (access(path.c_str(), R_OK) != 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read ", Quoted(path), ": ", std::strerror(errno)));
  }
  const char* const python = std::getenv("SNAKEPIT_PYTHON");
  const auto program = std::make_shared<Program>(
      std::vector<std::string>{
          python != nullptr && *python != '\0' ? python : "python3", "-B", "-u",
          "-c", kPythonLoader, kPythonBoard, kPythonRunner, path},
      true, options.move_timeout);
  ASSIGN_OR_RETURN(auto first, program->Start());
  program->PutIdle(std::move(first));
  return MakerOf(program);
}

absl::StatusOr<BotMaker> OpenCommandBot(const std::string& command,
                                        const BotOptions& options) {
  if (absl::StripAsciiWhitespace(command).empty()) {
    return absl::InvalidArgumentError(
        "exec: needs a command, as in 'exec:node bot.js'");
  }
  // A Python program would otherwise hold its answers back in a buffer.
  return MakerOf(std::make_shared<Program>(
      std::vector<std::string>{"env", "PYTHONUNBUFFERED=1", "sh", "-c",
                               command},
      false, options.move_timeout));
}

}  // namespace snakepit::cli
