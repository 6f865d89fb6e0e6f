// The shape of a run's results, for charts: how its games are spread, and how
// many steps an apple costs as the snake grows.

#ifndef SNAKEPIT_SERVER_STATS_RUN_PROFILE_H_
#define SNAKEPIT_SERVER_STATS_RUN_PROFILE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "server/common/score.h"

namespace snakepit {

// How many games have a figure in each of some ranges of equal width.
struct Bins {
  uint64_t first = 0;  // The least value of the first range.
  uint64_t width = 1;
  std::vector<uint64_t> games;
};

// Counts `values` in ranges of a round width, such as 1, 20 or 500. More values
// get more ranges, up to about 60. Returns nothing if `values` is empty.
std::optional<Bins> CountInBins(std::span<const uint64_t> values);

// How long the player took to reach an apple, at some neighbouring lengths.
struct AppleCost {
  // The player's length before it ate.
  int min_length = 0;
  int max_length = 0;
  // How many apples were eaten at these lengths, in all games.
  uint64_t apples = 0;
  double mean_steps = 0;
};

// Collects the games of one run. Not thread-safe.
class RunProfile {
 public:
  // The player starts with `start_length` of the board's `area` cells.
  RunProfile(int start_length, int area);

  // Adds a finished game. `apple_steps` is either empty, or has the step at
  // which each apple was eaten. If it does not fit the score or the board, this
  // returns INVALID_ARGUMENT and adds nothing.
  absl::Status Add(const Score& score, std::span<const uint64_t> apple_steps);

  // Returns the spread of the apples of all games, if there are any games.
  std::optional<Bins> AppleBins() const { return CountInBins(apples_); }
  // Returns the spread of the steps of games that filled the board, if any did.
  std::optional<Bins> FilledStepBins() const {
    return CountInBins(filled_steps_);
  }
  // Returns at most 100 costs, by rising length, from the games that came with
  // `apple_steps`.
  std::vector<AppleCost> AppleCosts() const;

  size_t games() const { return apples_.size(); }
  // Returns roughly how much memory the games take.
  size_t bytes() const;

 private:
  // The totals of `band_width_` neighbouring lengths. On a large board, a point
  // for each length would be too many to draw.
  struct Band {
    uint64_t apples = 0;
    double steps = 0;
    int max_length = 0;
  };

  absl::Status CheckAppleSteps(const Score& score,
                               std::span<const uint64_t> apple_steps) const;

  int start_length_;
  int max_apples_;
  int band_width_;
  std::vector<Band> bands_;
  std::vector<uint64_t> apples_;
  std::vector<uint64_t> filled_steps_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_RUN_PROFILE_H_
