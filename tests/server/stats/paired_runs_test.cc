#include "server/stats/paired_runs.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

// Each game's steps are its seed, and each run eats an apple less than the
// last.
PairedRuns PairedOn(const std::vector<std::vector<uint64_t>>& seeds_of_runs) {
  PairedRuns runs;
  for (const std::vector<uint64_t>& seeds : seeds_of_runs) {
    runs.BeginRun();
    for (const uint64_t seed : seeds) {
      const Score score = {Outcome::kStarved, seed, 10 - runs.run_count()};
      EXPECT_TRUE(runs.Add(seed, score).ok());
    }
  }
  while (runs.PairNextSeed()) {
  }
  return runs;
}

TEST(PairedRunsTest, TalliesOnlyTheSeedsThatEveryRunHas) {
  const PairedRuns runs = PairedOn({{9, 1, 5, 3}, {3, 9, 5, 7}, {1, 9, 3}});
  for (const Tally& tally : runs.tallies()) EXPECT_EQ(tally.total_steps, 3 + 9);
  EXPECT_EQ(runs.games_added(0), 4);
  EXPECT_EQ(runs.pair(0, 2).Judge(0.05).apples.mean, -2);
  EXPECT_EQ(runs.pair(1, 2).Judge(0.05).apples.mean, -1);
  EXPECT_THAT(Rank(runs.tallies()), testing::ElementsAre(0, 1, 2));
  EXPECT_EQ(PairedOn({{1}, {2}}).tallies()[0].games, 0);
}

TEST(PairedRunsTest, EquallyBadGamesAreListedByRisingSeed) {
  const std::vector<uint64_t> seeds = {7, 3, 9, 1, 8, 2, 5};
  const Pairing pairing = PairedOn({seeds, seeds}).pair(0, 1).Judge(0.05);
  std::vector<uint64_t> worst;
  worst.reserve(pairing.worst_games.size());
  for (const PairedGame& game : pairing.worst_games) worst.push_back(game.seed);
  EXPECT_THAT(worst, testing::ElementsAre(1, 2, 3, 5, 7));
}

TEST(PairedRunsTest, RefusesARepeatedSeedWhereverItComes) {
  PairedRuns runs;
  runs.BeginRun();
  for (const uint64_t seed : {1, 2}) ASSERT_TRUE(runs.Add(seed, {}).ok());
  EXPECT_EQ(Message(runs.Add(1, {})), "seed 1 occurs twice in one run");
  EXPECT_EQ(Message(runs.Add(2, {})), "seed 2 occurs twice in one run");
}

}  // namespace
}  // namespace snakepit
