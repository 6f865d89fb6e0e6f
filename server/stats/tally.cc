#include "server/eval/tally.h"

namespace snakepit {

size_t GameResult::bytes() const {
  return sizeof(*this) + error.size() +
         counters.capacity() * 2 * sizeof(Counter) +
         apple_steps.capacity() * sizeof(uint64_t) + moves[kPlayer].bytes() +
         moves[kRival].bytes() + walls.capacity() * sizeof(Point);
}

GameResult TakeResult(Match& match, uint64_t index) {
  return {.index = index,
          .seed = match.seed(),
          .score = match.game().score(),
          .counters = match.Counters(),
          .apple_steps = match.TakeAppleSteps(),
          .moves = match.TakeMoves(),
          .walls = match.RecordedWalls()};
}

size_t Tally::bytes() const {
  size_t sum =
      apples.bytes() + filled_steps.bytes() + direction_changes.bytes();
  for (const auto& [name, values] : counters) sum += values.bytes();
  return sum;
}

void Tally::Add(const Score& score, std::span<const Counter> game_counters) {
  ++games;
  total_steps += score.steps;
  ++outcomes[static_cast<int>(score.outcome)];
  apples.Add(score.apples);
  if (score.outcome == Outcome::kFilled) filled_steps.Add(score.steps);
  direction_changes.Add(score.direction_changes);
  for (const Counter& counter : game_counters) {
    counters[counter.name].Add(counter.value);
  }
}

}  // namespace snakepit
