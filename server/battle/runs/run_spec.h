// What a run of battles is to play.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_RUN_SPEC_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_RUN_SPEC_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "server/battle/play/match.h"
#include "server/battle/runs/schedule.h"
#include "server/common/seeds.h"

namespace snakepit::battle {

struct RunSpec {
  Rules rules;
  std::vector<std::optional<ResolvedBot>> bots;  // Empty for a remote one.
  Schedule schedule;
  Seeds seeds;
  bool records_moves = false;
  int threads = 1;
  uint64_t first_game = 0;  // The first of a seed.

  uint64_t games() const { return seeds.count() * schedule.games_per_seed(); }

  // Sets up the game with that index. The spec must outlive the match.
  Match StartMatch(uint64_t index) const;

  // These return roughly the most memory that one open game takes, and that the
  // spec itself does.
  uint64_t MatchBytes() const;
  uint64_t bytes() const;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_RUN_SPEC_H_
