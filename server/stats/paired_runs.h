// Lines up the games of several runs by seed, so that bots are compared only on
// the games that all of them played.

#ifndef SNAKEPIT_SERVER_STATS_PAIRED_RUNS_H_
#define SNAKEPIT_SERVER_STATS_PAIRED_RUNS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"
#include "server/game/score.h"

namespace snakepit {

// Roughly the memory that one game takes, in RunScores and PairedRuns together.
inline constexpr uint64_t kPairedGameBytes = 128;

// The scores of one bot's games, by seed.
class RunScores {
 public:
  // Adds a game. If the seed was added before, returns INVALID_ARGUMENT and
  // keeps the earlier score.
  absl::Status Add(uint64_t seed, const Score& score);

  size_t size() const { return by_seed_.size(); }
  const absl::btree_map<uint64_t, Score>& by_seed() const { return by_seed_; }

 private:
  absl::btree_map<uint64_t, Score> by_seed_;
};

// The games that every run has.
struct PairedRuns {
  // In rising order.
  std::vector<uint64_t> seeds;
  // scores[run][i] is that run's score on seeds[i].
  std::vector<std::vector<Score>> scores;
};

// Returns the games whose seed is in all of `runs`, which must not be empty, or
// INVALID_ARGUMENT if there is no such seed.
absl::StatusOr<PairedRuns> PairBySeed(std::span<const RunScores> runs);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_PAIRED_RUNS_H_
