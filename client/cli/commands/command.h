// The interface of a subcommand of `snakepit`, and the makers of them all. To
// add one, write NAME_command.cc here and add a row to the table in main.cc.

#ifndef SNAKEPIT_CLIENT_CLI_COMMANDS_COMMAND_H_
#define SNAKEPIT_CLIENT_CLI_COMMANDS_COMMAND_H_

#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "client/cli/flags/flag.h"

namespace snakepit::cli {

class Command {
 public:
  virtual ~Command() = default;

  // Returns the command's flags. Their targets are members of the command,
  // which the parser fills before Run.
  virtual std::vector<Flag> Flags() = 0;

  // Does the work. base/exit_status.h says which error gives which exit
  // status.
  virtual absl::Status Run() = 0;
};

std::unique_ptr<Command> MakeEvalCommand();
std::unique_ptr<Command> MakeCompareCommand();
std::unique_ptr<Command> MakeBattleCommand();
std::unique_ptr<Command> MakeContestCreateCommand();
std::unique_ptr<Command> MakeContestSubmitCommand();
std::unique_ptr<Command> MakeContestJoinCommand();
std::unique_ptr<Command> MakeContestStandingsCommand();
std::unique_ptr<Command> MakeContestGamesCommand();
std::unique_ptr<Command> MakeContestReplayCommand();
std::unique_ptr<Command> MakeContestListCommand();
std::unique_ptr<Command> MakeContestCloseCommand();
std::unique_ptr<Command> MakeContestDeleteCommand();
std::unique_ptr<Command> MakeContestSetCommand(bool reopens);
std::unique_ptr<Command> MakeContestRenameEntryCommand();
std::unique_ptr<Command> MakeContestRemoveEntryCommand();
std::unique_ptr<Command> MakeContestBarCommand();
std::unique_ptr<Command> MakeContestLogCommand();
std::unique_ptr<Command> MakeContestFinalCommand();
std::unique_ptr<Command> MakeTokensCommand();
std::unique_ptr<Command> MakeWhyCommand();
std::unique_ptr<Command> MakeTestCommand();
std::unique_ptr<Command> MakeTuneCommand();
std::unique_ptr<Command> MakeReplayCommand();
std::unique_ptr<Command> MakeReportCommand();
std::unique_ptr<Command> MakePlayCommand();
std::unique_ptr<Command> MakeWatchCommand();
std::unique_ptr<Command> MakeServeCommand();
std::unique_ptr<Command> MakeTrainCommand();
std::unique_ptr<Command> MakeBotsCommand();
std::unique_ptr<Command> MakeMapsCommand();
std::unique_ptr<Command> MakeLoopCommand();
std::unique_ptr<Command> MakeHealthCommand();
std::unique_ptr<Command> MakeBackupCommand();
std::unique_ptr<Command> MakeRestoreCommand();

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_COMMANDS_COMMAND_H_
