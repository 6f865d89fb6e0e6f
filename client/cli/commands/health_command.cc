// snakepit health

#include <iostream>

#include "client/cli/commands/command.h"
#include "client/cli/flags/server_flags.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

class HealthCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags;
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    RETURN_IF_ERROR(client.CheckHealth());
    std::cout << "SERVING\n";
    if (!server_.names_a_server()) {
      std::cerr << "That was a private server, started for this check. Name "
                   "another with --server.\n";
    }
    return absl::OkStatus();
  }

 private:
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeHealthCommand() {
  return std::make_unique<HealthCommand>();
}

}  // namespace snakepit::cli
