// Joins stored runs in which different bots met the same rivals, so that they
// can be compared seed by seed and seat by seat.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_JOINED_RUNS_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_JOINED_RUNS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/pause.h"
#include "server/battle/runs/tally.h"

namespace snakepit::battle {

class JoinedRuns {
 public:
  // A bot of one of the runs.
  struct Source {
    size_t run;
    uint32_t bot;
  };

  // Begins the next run, whose rules must be those of the others. `bots` has a
  // text for each that tells it from any other bot.
  void BeginRun(std::vector<std::string> bots, const Schedule& schedule);
  // Adds a game to it.
  void Add(Result game);

  // After the last run: returns the bots of the joined run, with the field
  // last. Fails unless all runs have the same field.
  absl::StatusOr<std::vector<Source>> Join(const Rules& rules);
  // Then tallies the seeds that all have played whole. Returns false if it
  // paused first.
  bool Sum(ShouldPause should_pause);

  const Tally& tally() const { return *tally_; }
  // Returns the games that there would be if no run lacked a seed of another.
  uint64_t planned_games() const;
  size_t bytes() const { return bytes_; }

 private:
  struct Run {
    std::vector<std::string> bots;
    Schedule schedule;
    std::vector<Result> games = {};
    // Its bots' numbers in the joined run.
    std::vector<uint32_t> numbers = {};
  };

  // Returns a run's bots with the candidates first.
  std::vector<uint32_t> InOrder(const Run& run) const;

  std::vector<Run> runs_;
  // For each seed, where its games are: each a run, and the place in that.
  std::map<uint64_t, std::vector<std::pair<size_t, size_t>>> seeds_;
  size_t seed_count_ = 0;
  std::optional<Tally> tally_;
  size_t bytes_ = 0;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_JOINED_RUNS_H_
