#include "server/stats/statistics.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "server/common/random.h"

namespace snakepit {
namespace {

Distribution DescribeAll(const std::vector<uint64_t>& values) {
  Histogram histogram;
  for (const uint64_t value : values) histogram.Add(value);
  return histogram.Describe().value_or(Distribution());
}

TEST(StatisticsTest, WilsonIntervalsMatchTheTextbook) {
  EXPECT_NEAR(RateInterval(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(RateInterval(81, 263).high, 0.3662, 1e-4);
  EXPECT_EQ(RateInterval(0, 20).low, 0);
  EXPECT_NEAR(RateInterval(0, 20).high, 0.1611, 1e-4);
  EXPECT_EQ(RateInterval(20, 20).high, 1);
}

TEST(StatisticsTest, TheMeanHasStudentsInterval) {
  const Distribution values = DescribeAll({1, 2, 3, 4, 5});
  EXPECT_EQ(values.mean, 3);
  EXPECT_NEAR(values.standard_deviation.value_or(0), 1.58114, 1e-5);
  EXPECT_NEAR(values.mean_interval.value_or(Interval()).high,
              3 + 2.776445 * 0.707107, 1e-5);
}

TEST(StatisticsTest, TooFewValuesGiveNoFigureRatherThanNan) {
  EXPECT_FALSE(Histogram().Describe().has_value());
  EXPECT_FALSE(DescribeAll({7}).mean_interval.has_value());
  EXPECT_EQ(DescribeAll({7}).p95, 7);
  EXPECT_EQ(DescribeAll({7, 7}).mean_interval.value_or(Interval()).low, 7);
}

TEST(StatisticsTest, QuantilesMatchASortedList) {
  Random random(12);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<uint64_t> values(2 + random.Below(40));
    for (uint64_t& value : values) value = random.Below(1 + trial);
    const Distribution described = DescribeAll(values);
    std::ranges::sort(values);
    for (const auto& [share, quantile] : {std::pair(0.05, described.p5),
                                          {0.25, described.p25},
                                          {0.5, described.median},
                                          {0.75, described.p75},
                                          {0.95, described.p95}}) {
      const double rank = share * static_cast<double>(values.size() - 1);
      const auto below = static_cast<size_t>(rank);
      EXPECT_NEAR(quantile,
                  std::lerp(values[below], values[below + 1],
                            rank - static_cast<double>(below)),
                  1e-9);
    }
  }
}

}  // namespace
}  // namespace snakepit
