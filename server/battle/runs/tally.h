// The running totals of a run's battles, from which its summary is made.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_TALLY_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_TALLY_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/battle/play/result.h"
#include "server/battle/runs/schedule.h"
#include "server/stats/ratings.h"
#include "server/stats/sprt.h"
#include "server/stats/statistics.h"

namespace snakepit::battle {

// The games in which a bot was first alone, shared first place, or did neither.
struct Record {
  uint64_t wins = 0;
  uint64_t draws = 0;
  uint64_t losses = 0;

  // Counts a game, for the one of its players who has that place.
  void Add(uint32_t place, std::span<const Placing> placings);
};

struct BotTally {
  Record record;
  std::array<uint64_t, kCauseCount> causes = {};
  Histogram lengths;
  Latency latency;
  MissedMoves missed;
};

// The games of one seed count as one sample. Not thread-safe.
class Tally {
 public:
  // With `sprt`, there must be two candidates, who duel if there is no field.
  Tally(const Schedule& schedule, std::optional<Sprt> sprt);

  // Returns INVALID_ARGUMENT unless a stored game is the one that comes next. A
  // missing or moved game would break up the samples.
  absl::Status CheckIsNext(const Result& game) const;
  // Adds the run's next game.
  void Add(const Result& game);

  const Schedule& schedule() const { return schedule_; }
  uint64_t games() const { return games_; }
  uint64_t total_turns() const { return total_turns_; }
  const Histogram& turns() const { return turns_; }
  const std::vector<BotTally>& bots() const { return bots_; }
  const RatingTally& ratings() const { return ratings_; }
  const std::optional<Sprt>& sprt() const { return sprt_; }
  // Returns whether the sequential test needs no more games.
  bool is_decided() const {
    return sprt_.has_value() && sprt_->decision() != Sprt::Decision::kOpen;
  }

  // Returns roughly how much memory this takes.
  size_t bytes() const;

 private:
  void AddToSprt(std::span<const Placing> placings);
  void EndSprtSample();

  Schedule schedule_;
  uint64_t last_seed_ = 0;
  uint64_t games_ = 0;
  uint64_t total_turns_ = 0;
  Histogram turns_;
  std::vector<BotTally> bots_;
  RatingTally ratings_;
  std::optional<Sprt> sprt_;
  // On this seed so far, at 2 for each snake outlived and 1 for each tie: what
  // the two candidates have won, and what each rival of the field has lost.
  std::vector<uint64_t> sprt_points_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_TALLY_H_
