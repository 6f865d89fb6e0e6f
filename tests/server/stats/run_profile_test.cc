#include "server/stats/run_profile.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/common/random.h"

namespace snakepit {
namespace {

using Steps = std::vector<uint64_t>;

TEST(RunProfileTest, EveryValueIsCountedInTheBinThatHoldsIt) {
  EXPECT_FALSE(CountInBins({}).has_value());
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Steps values(1 + random.Below(500));
    const int shift = random.Below(64);
    for (uint64_t& value : values) value = random.Next() >> shift;
    const Bins bins = *CountInBins(values);
    ASSERT_LE(bins.games.size(), 61);
    ASSERT_EQ(bins.first % bins.width, 0);
    ASSERT_GT(bins.games.front(), 0);
    ASSERT_GT(bins.games.back(), 0);
    ASSERT_EQ(std::reduce(bins.games.begin(), bins.games.end()), values.size());
    for (size_t bin = 0; bin < bins.games.size(); ++bin) {
      const uint64_t low = bins.first + bin * bins.width;
      const auto is_inside = [&](uint64_t value) {
        return value >= low && value - low < bins.width;
      };
      ASSERT_EQ(bins.games[bin], std::ranges::count_if(values, is_inside));
    }
  }
}

TEST(RunProfileTest, AnApplesCostIsTheMeanStepsSinceTheOneBefore) {
  RunProfile profile(3, 36);
  ASSERT_TRUE(profile.Add({Outcome::kHitWall, 20, 2}, Steps{4, 10}).ok());
  ASSERT_TRUE(profile.Add({Outcome::kHitSelf, 9, 1}, Steps{7}).ok());
  EXPECT_FALSE(profile.FilledStepBins().has_value());
  ASSERT_TRUE(profile.Add({Outcome::kFilled, 300, 33}, {}).ok());
  EXPECT_THAT(profile.AppleCosts(),
              testing::ElementsAre(testing::FieldsAre(3, 3, 2, 5.5),
                                   testing::FieldsAre(4, 4, 1, 6.0)));
  EXPECT_EQ(profile.FilledStepBins()->first, 300);
  EXPECT_EQ(profile.AppleBins()->games, (Steps{2, 0, 0, 0, 0, 0, 1}));
}

TEST(RunProfileTest, AtMostAHundredCostsCoverEveryLength) {
  for (const int area : {16, 102, 103, 104, 128 * 128}) {
    RunProfile profile(3, area);
    Steps steps(area - 3);
    std::iota(steps.begin(), steps.end(), 1);
    ASSERT_TRUE(
        profile.Add({Outcome::kFilled, steps.size(), steps.size()}, steps)
            .ok());
    EXPECT_LE(profile.AppleCosts().size(), 100);
    int next_length = 3;
    for (const AppleCost& cost : profile.AppleCosts()) {
      ASSERT_EQ(cost.min_length, next_length);
      next_length = cost.max_length + 1;
    }
    EXPECT_EQ(next_length, area);
  }
}

TEST(RunProfileTest, AppleStepsThatDoNotFitAddNothing) {
  RunProfile profile(3, 5);
  for (const Steps& steps :
       {Steps{1}, Steps{0, 1}, Steps{2, 2}, Steps{1, 10}}) {
    EXPECT_FALSE(profile.Add({Outcome::kHitWall, 9, 2}, steps).ok());
  }
  EXPECT_FALSE(profile.Add({Outcome::kHitWall, 9, 3}, Steps{1, 2, 3}).ok());
  EXPECT_EQ(profile.games(), 0);
  EXPECT_TRUE(profile.AppleCosts().empty());
}

}  // namespace
}  // namespace snakepit
