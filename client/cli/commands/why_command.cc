// snakepit why

#include <iostream>

#include "absl/strings/str_split.h"
#include "client/cli/command.h"
#include "client/cli/game_flags.h"
#include "client/cli/shared_flags.h"
#include "client/cli/status_macros.h"
#include "client/cli/stored_files.h"
#include "client/cli/summary_table.h"
#include "client/cli/text.h"

namespace snakepit::cli {
namespace {

void PrintRoute(const v1::RepeatingRoute& route) {
  std::cout << "\nFrom step " << route.from_step()
            << " it repeated this route of " << route.moves().size()
            << " moves, starting at (" << route.start().x() << ", "
            << route.start().y() << "):\n";
  for (const absl::string_view line :
       absl::StrSplit(route.moves(), absl::ByLength(80))) {
    std::cout << Printable(line) << '\n';
  }
}

void PrintDiagnosis(const client::Replay& replay,
                    const v1::DiagnoseResponse& diagnosis) {
  const v1::Rules& rules = replay.header.rules();
  std::cout << DescribeReplay(replay) << '\n'
            << Printable(diagnosis.cause()) << '\n';
  if (diagnosis.end().score().outcome() == v1::OUTCOME_FILLED) return;
  if (diagnosis.has_repeating_route()) {
    PrintRoute(diagnosis.repeating_route());
  } else if (diagnosis.end().score().outcome() == v1::OUTCOME_STARVED) {
    std::cout << "It was not repeating one route.\n";
  }
  const std::string end = client::Board(rules, diagnosis.end()).Draw();
  if (diagnosis.has_last_reachable()) {
    const client::Board board(rules, diagnosis.last_reachable());
    if (board.Draw() == end) {
      std::cout << "\nThe tail was still reachable at the end, after step "
                << board.step() << ".\n";
    } else {
      std::cout << "\nThe tail was last reachable after step " << board.step()
                << ", when the snake moved "
                << replay.moves.moves().substr(board.step(), 1) << ":\n"
                << board.Draw();
    }
  } else {
    std::cout << "\nThe tail was never reachable.\n";
  }
  std::cout << "\nAt the end:\n"
            << end << "\n@ head  o body  * apple  # wall  X x rival\n";
}

class WhyCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--out", "FILE", "Also save the game's replay", &out_}};
    game_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    CLI_RETURN_IF_ERROR(game_.Check("why", out_));
    CLI_LET_OR_RETURN(client, server_.Connect());
    CLI_LET_OR_RETURN(game, game_.Open(client));
    PrintDiagnosis(game.replay, game.diagnosis);
    return out_.has_value() ? WriteReplayFile(*out_, game.replay)
                            : absl::OkStatus();
  }

 private:
  FlagText out_;
  GameFlags game_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeWhyCommand() {
  return std::make_unique<WhyCommand>();
}

}  // namespace snakepit::cli
