// Compares bots on the same seeds, which cancels part of the luck of the
// apples.

#ifndef SNAKEPIT_SERVER_STATS_COMPARISON_H_
#define SNAKEPIT_SERVER_STATS_COMPARISON_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/common/score.h"
#include "server/stats/statistics.h"
#include "server/stats/tally.h"

namespace snakepit {

enum class Verdict : uint8_t {
  kNotEnoughData,
  kNoDifference,
  kFirstIsBetter,
  kSecondIsBetter
};

// What bots are judged by, the most important first.
enum class Measure : uint8_t { kFillRate, kApples, kSteps };

// One seed, as two bots played it.
struct PairedGame {
  uint64_t seed = 0;
  Score first;
  Score second;
};

// How two bots did against each other.
struct Pairing {
  // The second bot's figure minus the first's.
  Difference fill_rate;
  Difference apples;
  Difference steps;  // Of the games that both filled.
  Verdict verdict = Verdict::kNoDifference;
  std::optional<Measure> decided_by;  // Set if one bot is better.
  // The games in which the second bot fell furthest behind, the worst first.
  std::vector<PairedGame> worst_games;
};

// Returns the largest p-value that counts as a difference among that many bots.
// Over all measures and pairs, equal bots are then told apart at most 5% of the
// time (Bonferroni's correction).
double SignificanceThreshold(size_t bots);

// The running totals of two bots' games on the same seeds.
class PairTally {
 public:
  void Add(const PairedGame& game);

  // Judges the bots by the first measure whose p-value is at most `threshold`.
  // There must be at least one game.
  Pairing Judge(double threshold) const;

 private:
  uint64_t games_ = 0;
  uint64_t only_first_filled_ = 0;
  uint64_t only_second_filled_ = 0;
  DifferenceTally apples_;
  DifferenceTally steps_;
  std::vector<PairedGame> worst_games_;
};

// Returns the verdict as a sentence. `first` and `second` are the indexes of
// the two bots, which it calls A (for 0) to Z, then AA, AB and so on.
std::string Explain(const Pairing& pairing, size_t first, size_t second);

// Returns the indexes of `bots`, which played the same games, best first. It
// orders them by the mean of the first measure on which they differ, whether or
// not that is significant.
std::vector<size_t> Rank(std::span<const Tally> bots);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_COMPARISON_H_
