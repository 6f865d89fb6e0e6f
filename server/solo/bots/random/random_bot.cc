#include "server/solo/bots/random/random_bot.h"

#include <array>
#include <memory>

namespace snakepit {
namespace {

class RandomBot final : public Bot {
 public:
  explicit RandomBot(const Seat& seat)
      : snake_(seat.snake), random_(seat.random) {}

  Plan Think(const Position& position) override {
    // With no safe move, the first entry stands: straight on.
    std::array<Direction, 4> safe = {position.snakes()[snake_].heading()};
    int count = 0;
    for (const Direction direction : kDirections) {
      if (position.IsSafe(snake_, direction)) safe[count++] = direction;
    }
    return Plan::Stall(safe[random_.Below(count)],
                       "It moves at random, and ignores apples.");
  }

 private:
  int snake_;
  Random random_;
};

}  // namespace

absl::StatusOr<BotFactory> PrepareRandom(const Arguments& /*arguments*/) {
  return [](const Seat& seat) { return std::make_unique<RandomBot>(seat); };
}

}  // namespace snakepit
