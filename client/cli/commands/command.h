// A subcommand of `snakepit`. Commands describe their flags as data, so that
// only main.cc compiles the parser's large header.

#ifndef SNAKEPIT_CLIENT_CLI_COMMAND_H_
#define SNAKEPIT_CLIENT_CLI_COMMAND_H_

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/status.h"

namespace snakepit::cli {

// A flag's text, if it was given. Commands read numbers from it themselves, so
// that every error is worded alike.
using FlagText = std::optional<std::string>;

struct Flag {
  // "--name", or a word in capitals for a positional argument.
  std::string name;
  // Stands for the value in the help.
  std::string placeholder;
  std::string help;
  // A list takes one or more positional arguments.
  std::variant<bool*, FlagText*, std::vector<std::string>*> target;
  // The environment variable that stands in when the flag is absent.
  std::string variable = {};
};

class Command {
 public:
  virtual ~Command() = default;

  // Their targets are members of the command, and are filled before Run.
  virtual std::vector<Flag> Flags() = 0;

  // INVALID_ARGUMENT and FAILED_PRECONDITION exit with 2, other errors with 1.
  virtual absl::Status Run() = 0;
};

std::unique_ptr<Command> MakeEvalCommand();
std::unique_ptr<Command> MakeCompareCommand();
std::unique_ptr<Command> MakeWhyCommand();
std::unique_ptr<Command> MakeReplayCommand();
std::unique_ptr<Command> MakeReportCommand();
std::unique_ptr<Command> MakePlayCommand();
std::unique_ptr<Command> MakeWatchCommand();
class TrainingViewer;
std::shared_ptr<TrainingViewer> MakeTerminalTrainingViewer();
std::unique_ptr<Command> MakeTrainCommand(
    std::shared_ptr<TrainingViewer> viewer);
std::unique_ptr<Command> MakeBotsCommand();
std::unique_ptr<Command> MakeLoopCommand();
std::unique_ptr<Command> MakeHealthCommand();

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_COMMAND_H_
