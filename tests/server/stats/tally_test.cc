#include "server/stats/tally.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace snakepit {
namespace {

TEST(TallyTest, OnlyFilledGamesCountTowardsTheFillRateAndItsSteps) {
  Tally tally;
  tally.Add({.outcome = Outcome::kFilled, .steps = 70}, {});
  for (int i = 0; i < 3; ++i)
    tally.Add({.outcome = Outcome::kHitWall, .steps = 10}, {});
  EXPECT_EQ(tally.GamesWith(Outcome::kHitWall), 3);
  EXPECT_EQ(tally.FillRate(), 0.25);
  EXPECT_NEAR(tally.FillRateInterval().low, 0.0456, 1e-4);
  EXPECT_NEAR(tally.FillRateInterval().high, 0.6994, 1e-4);
  EXPECT_EQ(tally.filled_steps.Describe()->mean, 70);
  EXPECT_EQ(tally.total_steps, 100);
}

}  // namespace
}  // namespace snakepit
