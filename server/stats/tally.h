// The running totals of many solo games, from which a summary is made.

#ifndef SNAKEPIT_SERVER_STATS_TALLY_H_
#define SNAKEPIT_SERVER_STATS_TALLY_H_

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "server/common/score.h"
#include "server/stats/statistics.h"

namespace snakepit {

// The order in which games are added makes no difference.
struct Tally {
  void Add(const Score& score, std::span<const Counter> game_counters);

  // Returns how many games ended with `outcome`.
  uint64_t GamesWith(Outcome outcome) const;
  // These return the fraction of games that filled the board, and its 95%
  // interval. There must be at least one game.
  double FillRate() const;
  Interval FillRateInterval() const;

  // Returns roughly how much memory this takes.
  size_t bytes() const;

  uint64_t games = 0;
  uint64_t total_steps = 0;
  std::array<uint64_t, kOutcomeCount> outcomes = {};  // See GamesWith.
  Histogram apples;
  Histogram steps;
  Histogram filled_steps;  // The steps of the games that filled the board.
  Histogram direction_changes;
  std::map<std::string, Histogram> counters;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_TALLY_H_
