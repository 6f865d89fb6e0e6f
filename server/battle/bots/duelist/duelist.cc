#include "server/battle/bots/duelist/duelist.h"

#include <algorithm>
#include <memory>
#include <string>

#include "server/battle/bots/duelist/cell_set.h"
#include "server/battle/bots/duelist/search.h"

namespace snakepit::battle {
namespace {

// How many times as long a node takes once the board outgrows a small set.
constexpr int kLargeBoardCost = 8;

// The nodes for one move of a duel on 11x11.
int NodesFor(const std::string& effort) {
  if (effort == "low") return 2'000;
  return effort == "high" ? 250'000 : 25'000;
}

class DuelistBot final : public Bot {
 public:
  DuelistBot(const Seat& seat, int nodes)
      : search_(BoardOf(seat.rules), seat.index), nodes_(nodes) {}

  Direction Think(const Position& position) override {
    // Where nodes cost more it takes fewer, so a move takes about as long.
    const bool is_large = position.board().area() > duelist::kSmallSetCells;
    const int cost =
        std::max(2, position.living()) * (is_large ? kLargeBoardCost : 1);
    return search_.Choose(position, 2 * nodes_ / cost);
  }

 private:
  duelist::Search search_;
  int nodes_;
};

}  // namespace

std::vector<Parameter> DuelistParameters() {
  return {{.name = "effort",
           .type = Parameter::Type::kChoice,
           .choices = {"low", "normal", "high"},
           .default_value = "normal",
           .help = "How far it searches: about 1, 10 or 100 ms a move."}};
}

absl::StatusOr<BotFactory> PrepareDuelist(const Arguments& arguments) {
  return [nodes = NodesFor(arguments.Text("effort"))](const Seat& seat) {
    return std::make_unique<DuelistBot>(seat, nodes);
  };
}

}  // namespace snakepit::battle
