#include "server/stats/paired_runs.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

// Each game's steps are its seed, and its apples tell the runs apart.
RunScores RunOn(const std::vector<uint64_t>& seeds, uint64_t apples) {
  RunScores run;
  for (const uint64_t seed : seeds)
    EXPECT_TRUE(run.Add(seed, {.steps = seed, .apples = apples}).ok());
  return run;
}

TEST(PairedRunsTest, KeepsTheSeedsThatEveryRunHasInRisingOrder) {
  const std::vector<RunScores> runs = {
      RunOn({9, 1, 5, 3}, 0), RunOn({3, 9, 5, 7}, 1), RunOn({1, 9, 3}, 2)};
  const PairedRuns paired = Must(PairBySeed(runs));
  EXPECT_THAT(paired.seeds, testing::ElementsAre(3, 9));
  ASSERT_EQ(paired.scores.size(), 3);
  for (uint64_t run = 0; run < 3; ++run) {
    EXPECT_THAT(paired.scores[run],
                testing::ElementsAre(Score{.steps = 3, .apples = run},
                                     Score{.steps = 9, .apples = run}));
  }
}

TEST(PairedRunsTest, RefusesARepeatedSeedAndRunsThatShareNone) {
  std::vector<RunScores> runs = {RunOn({1}, 4), RunOn({2}, 4)};
  EXPECT_EQ(Message(runs[0].Add(1, {})), "seed 1 occurs twice in one run");
  EXPECT_EQ(runs[0].by_seed().at(1).apples, 4);
  EXPECT_TRUE(absl::IsInvalidArgument(PairBySeed(runs).status()));
}

}  // namespace
}  // namespace snakepit
