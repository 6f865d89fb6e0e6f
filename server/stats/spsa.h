// Tunes numbers by simultaneous perturbation (Spall, 1992). Each round plays
// two variants that differ in every number, and moves toward the better one.
//
//   Spsa search(ranges, start, games);
//   while (!search.is_done()) search.Add(Play(search.Variants(),
//   search.seeds()));

#ifndef SNAKEPIT_SERVER_STATS_SPSA_H_
#define SNAKEPIT_SERVER_STATS_SPSA_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace snakepit {

class Spsa {
 public:
  struct Range {
    double low;
    double high;
    bool is_whole;
  };
  // One for each range.
  using Values = std::vector<double>;
  struct Round {
    uint32_t games;
    uint32_t seeds;
    // Of the second variant, on any scale that all rounds share.
    double lead;
  };

  // It plans for about this many rounds, and ends after twice as many.
  static constexpr int kRounds = 100;

  // A shorter round would spend most of its time on starting the bots.
  static constexpr double kLeastGames = 16;

  // No range may be empty. `games` is how many to play.
  Spsa(std::vector<Range> ranges, const Values& start, double games);

  bool is_done() const {
    return played_ >= games_ || std::ssize(path_) > 2 * kRounds;
  }
  // These two describe the next round.
  std::array<Values, 2> Variants() const;
  uint32_t seeds() const {
    return SeedsFor(std::max(games_ / kRounds, kLeastGames));
  }
  // Takes its result, which must have games and seeds.
  void Add(const Round& round);

  // Returns where the search stands.
  Values Centre() const { return ValuesAt(path_.back()); }
  // Returns the mean of its last third, which is steadier (Polyak, 1992).
  Values Best() const;
  // Returns how many seeds make about that many games.
  uint32_t SeedsFor(double games) const;
  // Returns whether the variants of any round have differed in their results.
  bool has_seen_difference() const { return differing_rounds_ > 0; }

 private:
  // Each number as a share of its range.
  using Place = std::vector<double>;

  // Returns how far to go from the centre, in each number.
  Place Perturbation() const;
  Values ValuesAt(const Place& place) const;

  std::vector<Range> ranges_;
  double games_;
  double played_ = 0;
  double games_per_seed_ = 0;  // Until it is known.
  std::vector<Place> path_;
  double squared_leads_ = 0;
  int differing_rounds_ = 0;
  int ties_ = 0;  // In a row.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_SPSA_H_
