// The result of one game, and the running totals of many.

#ifndef SNAKEPIT_SERVER_EVAL_TALLY_H_
#define SNAKEPIT_SERVER_EVAL_TALLY_H_

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/bots/bot.h"
#include "server/eval/match.h"
#include "server/eval/statistics.h"
#include "server/game/game.h"
#include "server/game/move_log.h"

namespace snakepit {

struct GameResult {
  uint64_t index = 0;
  uint64_t seed = 0;
  Score score;
  std::vector<Counter> counters;
  // Only if they were recorded.
  std::vector<uint64_t> apple_steps;
  GameMoves moves;
  // With the moves, if some walls are random.
  std::vector<Point> walls;
  // Why a custom bot forfeited.
  std::string error = {};

  // Roughly, the memory that it takes.
  size_t bytes() const;
};

// Takes what `match` has recorded. Requires that its game is over.
GameResult TakeResult(Match& match, uint64_t index);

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

#endif  // SNAKEPIT_SERVER_EVAL_TALLY_H_
