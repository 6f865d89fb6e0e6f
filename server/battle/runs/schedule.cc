#include "server/battle/runs/schedule.h"

#include <algorithm>

namespace snakepit::battle {
namespace {

// Returns the number of ways to choose `size` things out of `all`.
uint64_t CountGroups(uint64_t all, uint64_t size) {
  uint64_t groups = 1;
  for (uint64_t i = 0; i < size; ++i) groups = groups * (all - i) / (i + 1);
  return groups;
}

}  // namespace

Schedule::Schedule(uint32_t bots, const Rules& rules)
    : bots_(bots),
      seats_(rules.seats),
      rotations_(rules.start.has_value() ? 1 : seats_),
      games_per_seed_(CountGroups(bots, seats_) * rotations_) {}

std::vector<uint32_t> Schedule::Seating(uint64_t index) const {
  std::vector<uint32_t> seating;
  seating.reserve(seats_);
  uint64_t group = index % games_per_seed_ / rotations_;
  for (uint32_t bot = 0; seating.size() < seats_; ++bot) {
    const uint64_t with_bot =
        CountGroups(bots_ - bot - 1, seats_ - seating.size() - 1);
    if (group < with_bot) {
      seating.push_back(bot);
    } else {
      group -= with_bot;
    }
  }
  std::ranges::rotate(seating, seating.begin() + index % rotations_);
  return seating;
}

}  // namespace snakepit::battle
