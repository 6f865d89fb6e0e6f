#include "server/stats/tally.h"

namespace snakepit {

uint64_t Tally::GamesWith(Outcome outcome) const {
  return outcomes[static_cast<int>(outcome)];
}

double Tally::FillRate() const {
  return static_cast<double>(GamesWith(Outcome::kFilled)) /
         static_cast<double>(games);
}

Interval Tally::FillRateInterval() const {
  return RateInterval(GamesWith(Outcome::kFilled), games);
}

size_t Tally::bytes() const {
  size_t sum = apples.bytes() + steps.bytes() + filled_steps.bytes() +
               direction_changes.bytes();
  for (const auto& [name, values] : counters) sum += values.bytes();
  return sum;
}

void Tally::Add(const Score& score, std::span<const Counter> game_counters) {
  ++games;
  total_steps += score.steps;
  ++outcomes[static_cast<int>(score.outcome)];
  apples.Add(score.apples);
  steps.Add(score.steps);
  if (score.outcome == Outcome::kFilled) filled_steps.Add(score.steps);
  direction_changes.Add(score.direction_changes);
  for (const Counter& counter : game_counters) {
    counters[counter.name].Add(counter.value);
  }
}

}  // namespace snakepit
