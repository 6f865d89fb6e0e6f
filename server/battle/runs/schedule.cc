#include "server/battle/runs/schedule.h"

#include <algorithm>

namespace snakepit::battle {
namespace {

// Returns the number of ways to choose `size` things out of `all`. It stops at
// a number that no server allows, so that nothing overflows.
uint64_t CountGroups(uint64_t all, uint64_t size) {
  constexpr __uint128_t kCountless = uint64_t{1} << 48;
  __uint128_t groups = 1;
  for (uint64_t i = 0; i < size; ++i) groups = groups * (all - i) / (i + 1);
  return static_cast<uint64_t>(std::min(groups, kCountless));
}

}  // namespace

Schedule::Schedule(uint32_t bots, const Rules& rules, uint32_t field_size)
    : bots_(bots),
      field_size_(field_size),
      seats_(rules.seats),
      rotations_(rules.start.has_value() ? 1 : seats_),
      games_per_seed_(rotations_ * (field_size == 0
                                        ? CountGroups(bots, seats_)
                                        : CountGroups(field_size, seats_ - 1) *
                                              candidates())) {}

std::vector<uint32_t> Schedule::Seating(uint64_t index) const {
  std::vector<uint32_t> seating;
  seating.reserve(seats_);
  index %= games_per_seed_;
  uint32_t bot = 0;
  if (field_size_ > 0) {
    seating.push_back(index % candidates());
    index /= candidates();
    bot = candidates();
  }
  for (uint64_t group = index / rotations_; seating.size() < seats_; ++bot) {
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
