// What the subcommands of `snakepit contest` share.

#ifndef SNAKEPIT_CLIENT_CLI_COMMANDS_CONTEST_COMMAND_H_
#define SNAKEPIT_CLIENT_CLI_COMMANDS_CONTEST_COMMAND_H_

#include <memory>
#include <string>
#include <vector>

#include "client/cli/commands/command.h"
#include "client/cli/flags/server_flags.h"
#include "snakepit/contests.h"

namespace snakepit::cli {

// A command that needs --server and, unless `names_a_contest` is false, has a
// contest's name as its first argument.
class ContestCommand : public Command {
 public:
  std::vector<Flag> Flags() final;
  absl::Status Run() final;

 protected:
  explicit ContestCommand(bool names_a_contest = true)
      : names_a_contest_(names_a_contest) {}

  virtual void AddFlags(std::vector<Flag>& /*flags*/) {}
  virtual absl::Status RunOn(const client::Contests& contests,
                             const std::string& contest) = 0;

  ServerFlags& server() { return server_; }

 private:
  const bool names_a_contest_;
  FlagText contest_;
  ServerFlags server_;
};

// Returns a positional argument, or an error if it is missing or is not UTF-8.
absl::StatusOr<std::string> RequiredText(absl::string_view name,
                                         const FlagText& text);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_COMMANDS_CONTEST_COMMAND_H_
