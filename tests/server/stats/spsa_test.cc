#include "server/stats/spsa.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "server/common/random.h"
#include "server/stats/ratings.h"

namespace snakepit {
namespace {

// Returns the best values after 1,600 duels between bots of that strength.
Spsa::Values TuneInDuels(const std::function<double(const Spsa::Values&)>& elo,
                         uint64_t seed) {
  Random random(seed);
  Spsa search({{0, 10, false}, {-1, 1, false}, {1, 9, true}}, {0, 1, 1}, 1600);
  while (!search.is_done()) {
    const auto [first, second] = search.Variants();
    const double share = ExpectedScore(elo(second) - elo(first));
    Spsa::Round round = {2 * search.seeds(), search.seeds(), 0};
    for (uint32_t game = 0; game < round.games; ++game)
      round.lead += random.Below(10'000) < 10'000 * share ? 1 : -1;
    search.Add(round);
  }
  return search.Best();
}

TEST(SpsaTest, ClimbsMostOfTheWayThroughTheNoiseOfGames) {
  const auto elo = [](const Spsa::Values& at) {
    return -6 * std::pow(at[0] - 7, 2) - 120 * std::pow(at[1] + 0.3, 2) -
           8 * std::pow(at[2] - 6, 2);
  };
  ASSERT_LT(elo({0, 1, 1}), -690);
  double total = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    const Spsa::Values best = TuneInDuels(elo, seed);
    EXPECT_EQ(best[2], std::round(best[2]));
    total += elo(best);
  }
  EXPECT_GT(total / 40, -50);
}

TEST(SpsaTest, LeavesAPlateauAndStaysWithinItsRanges) {
  Spsa search({{0, 1, false}}, {0}, 1600);
  while (!search.is_done()) {
    const auto [first, second] = search.Variants();
    EXPECT_GE(std::min(first[0], second[0]), 0);
    EXPECT_LE(std::max(first[0], second[0]), 1);
    search.Add({16, 8, std::max(second[0], 0.8) - std::max(first[0], 0.8)});
  }
  EXPECT_GT(search.Best()[0], 0.95);
}

}  // namespace
}  // namespace snakepit
