// Lines up the games of several runs by seed, so that bots are compared only on
// the games that all of them played. No step of it grows with the runs, so the
// caller can pause at any time.
//
//   PairedRuns runs;
//   runs.BeginRun();
//   RETURN_IF_ERROR(runs.Add(seed, score));  // And so on for each run.
//   while (runs.PairNextSeed()) {}
//   Pairing pairing = runs.pair(0, 1).Judge(SignificanceThreshold(2));

#ifndef SNAKEPIT_SERVER_STATS_PAIRED_RUNS_H_
#define SNAKEPIT_SERVER_STATS_PAIRED_RUNS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/status.h"
#include "server/common/score.h"
#include "server/stats/comparison.h"
#include "server/stats/tally.h"

namespace snakepit {

// All games must be added before the first is paired.
class PairedRuns {
 public:
  void BeginRun();
  // Adds a game to the latest run. If it has that seed already, returns
  // INVALID_ARGUMENT and keeps the earlier score.
  absl::Status Add(uint64_t seed, const Score& score);

  // Takes the lowest seed that is left out of every run, and tallies its games
  // if all runs had it. Returns false if no seed was left.
  bool PairNextSeed();

  size_t run_count() const { return runs_.size(); }
  // Returns how many games were added to a run, paired or not.
  uint64_t games_added(size_t run) const { return runs_[run].games_added; }

  // These cover the games that have been paired. `first` must be less than
  // `second`.
  std::span<const Tally> tallies() const { return tallies_; }
  const PairTally& pair(size_t first, size_t second) const {
    return runs_[second].against_earlier[first];
  }

  // Returns roughly how much memory this takes.
  size_t bytes() const;

 private:
  struct Run {
    absl::btree_map<uint64_t, Score> unpaired;  // By seed.
    uint64_t games_added = 0;
    std::vector<PairTally> against_earlier;
  };

  void TallyFirstGames(uint64_t seed);

  std::vector<Run> runs_;
  std::vector<Tally> tallies_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_PAIRED_RUNS_H_
