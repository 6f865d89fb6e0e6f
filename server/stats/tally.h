// The running totals of many solo games, from which a summary is made.

#ifndef SNAKEPIT_SERVER_STATS_TALLY_H_
#define SNAKEPIT_SERVER_STATS_TALLY_H_

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "server/game/score.h"
#include "server/stats/statistics.h"

namespace snakepit {

struct Tally {
  void Add(const Score& score, std::span<const Counter> game_counters);
  // Roughly, the memory that it takes.
  size_t bytes() const;

  uint64_t games = 0;
  uint64_t total_steps = 0;
  std::array<uint64_t, kOutcomeCount> outcomes = {};
  Histogram apples;
  Histogram filled_steps;
  Histogram direction_changes;
  std::map<std::string, Histogram> counters;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_TALLY_H_
