// Estimates with 95% confidence intervals.

#ifndef SNAKEPIT_SERVER_STATS_STATISTICS_H_
#define SNAKEPIT_SERVER_STATS_STATISTICS_H_

#include <cstdint>
#include <optional>
#include <span>

#include "absl/container/btree_map.h"

namespace snakepit {

struct Interval {
  double low;
  double high;
};

// Wilson's score interval, which stays honest at 0% and 100%.
// Requires trials > 0.
Interval RateInterval(uint64_t successes, uint64_t trials);

// How much higher a figure is for a second bot than for a first, on the same
// games.
struct Difference {
  uint64_t games = 0;
  double mean = 0;
  // Needs two games or more.
  std::optional<Interval> interval;
  // Two-sided: the chance of so large a difference between equal bots.
  double p_value = 1;
};

// For a yes-or-no figure, from the games in which only one bot had a yes.
// McNemar's exact test, with Agresti and Min's interval. Requires games > 0.
Difference RateDifference(uint64_t only_first, uint64_t only_second,
                          uint64_t games);

// Student's paired t test, from each game's difference.
Difference MeanDifference(std::span<const double> differences);

struct Distribution {
  uint64_t count = 0;
  double mean = 0;
  // Both need two values or more.
  std::optional<Interval> mean_interval;
  std::optional<double> standard_deviation;
  uint64_t min = 0;
  double p5 = 0;
  double p25 = 0;
  double median = 0;
  double p75 = 0;
  double p95 = 0;
  uint64_t max = 0;
};

// Counts each distinct value. So quantiles are exact, the order of adding makes
// no difference, and memory grows with the spread, not with the games.
class Histogram {
 public:
  void Add(uint64_t value);

  // Empty without values.
  std::optional<Distribution> Describe() const;

  // Roughly, the memory that it takes.
  size_t bytes() const { return counts_.size() * 32; }

 private:
  absl::btree_map<uint64_t, uint64_t> counts_;
  uint64_t count_ = 0;
  __uint128_t sum_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_STATISTICS_H_
