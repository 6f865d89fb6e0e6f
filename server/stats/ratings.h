// Bradley-Terry ratings in Elo points, from who outlived whom.
//
//   RatingTally tally(bots);
//   for (each seed) {
//     for (each game on it) tally.AddGame(placings);
//     tally.EndSample();
//   }
//   std::vector<Rating> ratings = tally.Rate(/*anchor=*/0);

#ifndef SNAKEPIT_SERVER_STATS_RATINGS_H_
#define SNAKEPIT_SERVER_STATS_RATINGS_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/stats/comparison.h"
#include "server/stats/statistics.h"

namespace snakepit {

// Returns the share of the points that a player can expect against one that is
// `elo` points weaker.
double ExpectedScore(double elo);

// How one player did in a game. The lower place is the better.
struct Placing {
  size_t player = 0;
  uint32_t place = 0;
};

// How two players did in the games in which they met.
struct Meetings {
  size_t first = 0;
  size_t second = 0;  // Greater than `first`.
  uint64_t first_ahead = 0;
  uint64_t tied = 0;
  uint64_t second_ahead = 0;
};

// How strong a player is, next to the anchor.
struct Rating {
  // Empty unless a chain of meetings links the player with the anchor. The
  // anchor's own is 0, once it has met anyone.
  std::optional<double> elo;
  // 95%. Empty for the anchor, and unless both played in two samples or more.
  std::optional<Interval> interval;
  // The anchor is "first". Among equal players, all verdicts together find a
  // difference at most 5% of the time. It means nothing for the anchor itself.
  Verdict verdict = Verdict::kNotEnoughData;
};

// What it takes to rank a player among all others, whichever is the anchor.
struct FieldRating {
  Rating rating;
  // The lowest rating that its results leave plausible, at 99%. Among equals,
  // the luckiest of twenty short records has a lower one than a single long
  // record.
  double floor = 0;
  // The standard error of its lead over each player, in Elo points.
  std::vector<float> lead_errors;

  // Returns whether it leads the player `other`, who has `other_elo`, by more
  // than chance allows at that quantile of the errors.
  bool IsSurelyAbove(size_t other, double other_elo, double quantile) const;
};

// Collects games, in samples. The games of one sample, such as those on one
// seed, may depend on each other in any way; samples must be independent.
//
// The order of games and samples makes no difference. Memory grows with the
// number of different schedules (who meets whom how often in a sample), and not
// with the games.
class RatingTally {
 public:
  explicit RatingTally(size_t players) : players_(players) {}

  // Adds a game to the open sample. Each two of its players count as one
  // meeting, and a shared place as half a win for each.
  void AddGame(std::span<const Placing> placings);

  // Closes the open sample, if it has any meetings.
  void EndSample();

  // Adds that many games of two players, each as a sample of its own. No sample
  // may be open.
  void AddDuels(const Meetings& duels);

  // Returns a rating for each player, from the closed samples. Every player is
  // given one imagined draw, which keeps a perfect record finite. The time
  // grows with the cube of the number of players. The verdicts of `unjudged`
  // players will not be used, which makes the others' sharper.
  std::vector<Rating> Rate(size_t anchor, size_t unjudged = 0) const;
  // Does the same and more, for samples that vary `dependence` times as much as
  // independent ones would.
  std::vector<FieldRating> RateField(size_t anchor, double dependence) const;

  // Returns every pair that has met, in order. It includes the open sample.
  std::vector<Meetings> Pairs() const;

  // Returns roughly how much memory this takes.
  size_t bytes() const;

 private:
  class Fit;

  using Pair = std::pair<size_t, size_t>;
  // How often each pair meets in a sample.
  using Schedule = std::map<Pair, uint64_t>;

  // Sums over the samples of one schedule. A win is 2 points and a tie 1, so
  // that the sums are exact.
  struct Moments {
    uint64_t samples = 0;
    std::vector<size_t> players;
    std::vector<uint64_t> points;    // For each of `players`.
    std::vector<uint64_t> products;  // Of the points of each two of them.
  };

  // Returns those of the open sample's schedule, making them if need be.
  Moments& OpenMoments();

  size_t players_;
  std::map<Pair, Meetings> meetings_;
  std::map<Schedule, Moments> moments_;
  size_t moments_bytes_ = 0;
  Schedule open_schedule_;
  std::map<size_t, uint64_t> open_points_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_RATINGS_H_
