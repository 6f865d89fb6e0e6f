// snakepit why

#include <iostream>

#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/checked_game.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_story.h"
#include "client/cli/output/summary_table.h"
#include "client/cpp/base/status_macros.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

void PrintRoute(const v1::RepeatingRoute& route) {
  std::cout << "\nFrom step " << route.from_step()
            << " it repeated this route of " << Grouped(route.moves().size())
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
        {"--seat", "N", "In a battle, explain only this seat, from 0", &seat_}};
    subject_.AddTo(flags, "The game to play, or to take from a result file",
                   "Also save the game's replay");
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(subject_.Check("why"));
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    ASSIGN_OR_RETURN(auto checked, subject_.Open(client));
    return std::visit(
        [this](const auto& game) {
          RETURN_IF_ERROR(Explain(game));
          const FlagText& out = subject_.game().out();
          return out.has_value() ? client::WriteReplayFile(*out, game.replay)
                                 : absl::OkStatus();
        },
        checked);
  }

 private:
  absl::Status Explain(const CheckedGame& game) const {
    if (seat_.has_value())
      return absl::InvalidArgumentError("--seat is only for a battle");
    PrintDiagnosis(game.replay, game.diagnosis);
    return absl::OkStatus();
  }

  absl::Status Explain(const CheckedBattle& battle) const {
    ASSIGN_OR_RETURN(const auto seat, battle.ParseSeat(seat_));
    std::cout << DescribeBattle(battle.labelled, battle.trace)
              << ExplainBattle(battle.labelled, battle.trace, seat);
    return absl::OkStatus();
  }

  FlagText seat_;
  Subject subject_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeWhyCommand() {
  return std::make_unique<WhyCommand>();
}

}  // namespace snakepit::cli
