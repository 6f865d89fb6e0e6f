// Compares bots on the same seeds, which cancels part of the luck of the
// apples.

#ifndef SNAKEPIT_SERVER_STATS_COMPARISON_H_
#define SNAKEPIT_SERVER_STATS_COMPARISON_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/game/score.h"
#include "server/stats/statistics.h"

namespace snakepit {

enum class Verdict : uint8_t {
  kNotEnoughData,
  kNoDifference,
  kFirstIsBetter,
  kSecondIsBetter
};

// What bots are judged by, the most important first.
enum class Measure : uint8_t { kFillRate, kApples, kSteps };

// How two bots did against each other.
struct Pairing {
  // The second bot's figure minus the first's.
  Difference fill_rate;
  Difference apples;
  Difference steps;  // Of the games that both filled.
  Verdict verdict = Verdict::kNoDifference;
  std::optional<Measure> decided_by;  // Set if one bot is better.
  // The indexes of the games in which the second bot fell furthest behind, the
  // worst first.
  std::vector<size_t> worst_games;
};

// Returns the largest p-value that counts as a difference among that many bots.
// Over all measures and pairs, equal bots are then told apart at most 5% of the
// time (Bonferroni's correction).
double SignificanceThreshold(size_t bots);

// Judges two bots by the first measure whose p-value is at most `threshold`.
// Game i of both lists must have the same seed, and there must be at least one.
Pairing ComparePair(std::span<const Score> first, std::span<const Score> second,
                    double threshold);

// Returns the verdict as a sentence. `first` and `second` are the indexes of
// the two bots, which it calls A (for 0), B, and so on.
std::string Explain(const Pairing& pairing, size_t first, size_t second);

// Returns the indexes of `bots`, best first. It orders them by the mean of the
// first measure on which they differ, whether or not that is significant.
std::vector<size_t> Rank(std::span<const std::vector<Score>> bots);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_COMPARISON_H_
