// Compares bots on the same seeds, which cancels part of the luck of the
// apples.

#ifndef SNAKEPIT_SERVER_STATS_COMPARISON_H_
#define SNAKEPIT_SERVER_STATS_COMPARISON_H_

#include <cstdint>
#include <optional>
#include <span>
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

// Most important first.
enum class Measure : uint8_t { kFillRate, kApples, kSteps };

struct Pairing {
  // The second bot's figure minus the first's.
  Difference fill_rate;
  Difference apples;
  Difference steps;  // Of the games that both filled.
  Verdict verdict = Verdict::kNoDifference;
  std::optional<Measure> decided_by;
  // The games in which the second bot fell furthest behind, the worst first.
  std::vector<size_t> worst_games;
};

// The p-value at which a test counts, so that equal bots are told apart at most
// 5% of the time, over all measures and pairs (Bonferroni's correction).
double SignificanceThreshold(size_t bots);

// Game i of both lists has the same seed. Requires at least one game.
Pairing ComparePair(std::span<const Score> first, std::span<const Score> second,
                    double threshold);

// Indexes into `bots`, best first, by each measure's plain mean in turn.
std::vector<size_t> Rank(std::span<const std::vector<Score>> bots);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_COMPARISON_H_
