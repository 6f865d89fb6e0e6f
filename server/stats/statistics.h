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

// Returns Wilson's score interval, which unlike the usual one is not empty at
// 0% or 100%. There must be at least one trial.
Interval RateInterval(uint64_t successes, uint64_t trials);

// Returns the value below which that share of Student's t distribution lies.
double StudentsQuantile(uint64_t degrees_of_freedom, double share);

// How much higher a figure is for a second bot than for a first, on the same
// games.
struct Difference {
  uint64_t games = 0;
  double mean = 0;
  // Empty with fewer than two games.
  std::optional<Interval> interval;
  // Two-sided: the chance of so large a difference between equal bots.
  double p_value = 1;
};

// Compares a yes-or-no figure, given how many of the `games` (at least one) had
// a yes for only one bot. It uses McNemar's exact test, and Agresti and Min's
// interval.
Difference RateDifference(uint64_t only_first, uint64_t only_second,
                          uint64_t games);

// Compares a number by Student's paired t test, given its difference in one
// game after another.
class DifferenceTally {
 public:
  void Add(double difference);
  Difference Test() const;

 private:
  uint64_t games_ = 0;
  uint64_t unequal_games_ = 0;
  double sum_ = 0;
  // Welford's running mean, and the sum of squared deviations from it.
  double mean_ = 0;
  double squares_ = 0;
};

// Describes some whole numbers. p5 is their 5th percentile, and so on.
struct Distribution {
  uint64_t count = 0;
  double mean = 0;
  // Both are empty with fewer than two values. The interval is cut off at 0.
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

  // Returns nothing if no value has been added.
  std::optional<Distribution> Describe() const;

  double sum() const { return static_cast<double>(sum_); }

  // Returns roughly how much memory this takes.
  size_t bytes() const { return counts_.size() * 32; }

 private:
  absl::btree_map<uint64_t, uint64_t> counts_;
  uint64_t count_ = 0;
  __uint128_t sum_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_STATISTICS_H_
