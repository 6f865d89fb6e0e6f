// snakepit loop

#include <iostream>
#include <map>
#include <utility>

#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

const char* Arrow(const v1::Point& from, const v1::Point& to) {
  if (to.x() != from.x()) return to.x() > from.x() ? "→" : "←";
  return to.y() > from.y() ? "↓" : "↑";
}

void PrintDiagram(const v1::GetLoopResponse& loop) {
  std::map<int, std::map<int, const char*>> rows;
  for (int i = 0; i < loop.cells_size(); ++i) {
    const v1::Point& cell = loop.cells(i);
    rows[cell.y()][cell.x()] =
        Arrow(cell, loop.cells((i + 1) % loop.cells_size()));
  }
  for (const auto& [y, row] : rows) {
    for (const auto& [x, arrow] : row)
      std::cout << (x == 0 ? "" : " ") << arrow;
    std::cout << '\n';
  }
}

class LoopCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--kind", "KIND", "lawnmower (default), maze or bfs-maze", &kind_},
        {"--size", "WxH", "The board (default 18x18)", &size_},
        {"--seed", "N", "The game whose maze to draw (default 1)", &seed_},
        {"--count", "", "Count all loops instead, on a board of 2 to 10 a side",
         &count_}};
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (count_ &&
        (!size_.has_value() || kind_.has_value() || seed_.has_value())) {
      return absl::InvalidArgumentError(
          "--count counts loops of every kind, and takes only --size, from 2x2 "
          "to 10x10");
    }
    ASSIGN_OR_RETURN(auto size, ParseSize(size_.value_or("18x18")));
    ASSIGN_OR_RETURN(auto seed, ParseNumber("--seed", seed_.value_or("1")));
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    if (count_) {
      ASSIGN_OR_RETURN(auto count, client.CountLoops(size.width, size.height));
      std::cout << count << '\n';
      return absl::OkStatus();
    }
    v1::GetLoopRequest request;
    request.set_kind(Printable(kind_.value_or("")));
    request.set_width(size.width);
    request.set_height(size.height);
    request.set_seed(seed);
    ASSIGN_OR_RETURN(auto loop, client.GetLoop(request));
    PrintDiagram(loop);
    return absl::OkStatus();
  }

 private:
  FlagText kind_;
  FlagText size_;
  FlagText seed_;
  bool count_ = false;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeLoopCommand() {
  return std::make_unique<LoopCommand>();
}

}  // namespace snakepit::cli
