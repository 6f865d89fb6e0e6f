#include "server/battle/runs/run_spec.h"

#include <algorithm>

namespace snakepit::battle {

Match RunSpec::StartMatch(uint64_t index) const {
  std::vector<Occupant> occupants;
  occupants.reserve(rules.seats);
  for (const uint32_t bot : schedule.Seating(index))
    occupants.push_back({bot, bots[bot].has_value() ? &*bots[bot] : nullptr});
  return {rules, seeds.Draw(index / schedule.games_per_seed()), occupants,
          records_moves};
}

uint64_t RunSpec::MatchBytes() const {
  size_t largest = 0;
  for (const std::optional<ResolvedBot>& bot : bots) {
    if (bot.has_value()) largest = std::max(largest, bot->memory_bytes);
  }
  return battle::MatchBytes(rules, records_moves, largest);
}

uint64_t RunSpec::bytes() const {
  // Covers a given position and a bot's names, here and in the run's message.
  constexpr uint64_t kPositionBytes = uint64_t{1} << 20;
  return (rules.start.has_value() ? kPositionBytes : 0) +
         bots.size() * 2 * kMaxTextBytes + seeds.bytes();
}

}  // namespace snakepit::battle
