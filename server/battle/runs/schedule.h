// Who sits where in each game of a run.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_SCHEDULE_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_SCHEDULE_H_

#include <cstdint>
#include <vector>

#include "server/battle/rules/rules.h"

namespace snakepit::battle {

inline constexpr int kMaxBotsInRun = 100;

// Each seed is played by every group of as many bots as there are seats, in
// lexicographic order, and by each group once for every rotation of the seats.
// A given position is not rotated, since its snakes belong to particular bots.
//
// With a field, the groups are of its rivals, and leave one seat free. Each of
// the other bots, the candidates, takes that in turn.
class Schedule {
 public:
  // There must be from rules.seats to kMaxBotsInRun bots. The last `field_size`
  // are the field, which if there is one must fill all seats but one.
  Schedule(uint32_t bots, const Rules& rules, uint32_t field_size = 0);

  uint32_t bots() const { return bots_; }
  uint32_t field_size() const { return field_size_; }
  uint32_t candidates() const { return bots_ - field_size_; }
  uint32_t seats() const { return seats_; }
  uint64_t games_per_seed() const { return games_per_seed_; }

  // Returns the bot in each seat of the game with that index in the run.
  std::vector<uint32_t> Seating(uint64_t index) const;

 private:
  uint32_t bots_;
  uint32_t field_size_;
  uint32_t seats_;
  uint32_t rotations_;
  uint64_t games_per_seed_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_SCHEDULE_H_
