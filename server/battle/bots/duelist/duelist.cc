#include "server/battle/bots/duelist/duelist.h"

#include <bit>
#include <memory>
#include <string>
#include <utility>

#include "server/battle/bots/duelist/search.h"

namespace snakepit::battle {
namespace {

// The nodes for one move of a duel on a board of up to 16x16.
int NodesFor(const Arguments& arguments) {
  const std::string& effort = arguments.Text("effort");
  const int usual = effort == "low"    ? 2'400
                    : effort == "high" ? 320'000
                                       : 32'000;
  return static_cast<int>(arguments.Number("nodes").value_or(usual));
}

class DuelistBot final : public Bot {
 public:
  DuelistBot(int seat, int nodes) : seat_(seat), nodes_(nodes) {}

  bool Ponder(const Position& position, ShouldPause should_pause) override {
    if (search_ == nullptr) {
      const bool has_choice = std::popcount(position.OpenMoves(seat_)) > 1;
      search_ =
          duelist::Search::Begin(position, seat_, has_choice ? nodes_ : 0);
    }
    return search_->Run(should_pause);
  }

  Direction Think(const Position& position) override {
    Ponder(position, [] { return false; });
    return std::exchange(search_, nullptr)->Choice();
  }

 private:
  int seat_;
  int nodes_;
  std::unique_ptr<duelist::Search> search_;  // Only within a move.
};

}  // namespace

std::vector<Parameter> DuelistParameters() {
  return {{.name = "effort",
           .type = Parameter::Type::kChoice,
           .choices = {"low", "normal", "high"},
           .default_value = "normal",
           .help = "How far it searches: about 1, 15 or 150 ms a move."},
          {.name = "nodes",
           .type = Parameter::Type::kInteger,
           .choices = {"effort"},
           .min = 1,
           .max = 4'000'000,
           .default_value = "effort",
           .help = "The turns that it tries for a move of a duel, in place of "
                   "those of its effort."}};
}

absl::StatusOr<BotFactory> PrepareDuelist(const Arguments& arguments) {
  return [nodes = NodesFor(arguments)](const Seat& seat) {
    return std::make_unique<DuelistBot>(seat.index, nodes);
  };
}

Footprint DuelistFootprint(const Arguments& arguments) {
  return {.memory_bytes = duelist::Search::Bytes(NodesFor(arguments))};
}

}  // namespace snakepit::battle
