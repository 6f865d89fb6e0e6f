#include "server/solo/env/episode.h"

#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using testing::ElementsAre;

TEST(EpisodeTest, DiscountedShapingSumsToMinusTheStartingPotential) {
  Random random(1);
  std::set<Outcome> outcomes;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Episode episode = Must(Episode::Start(SetupOf(RandomRules(random)), seed));
    const Position& position = episode.game().position();
    const auto bot = Must(Must(ResolveBot(seed % 2 == 0 ? "search" : "random"))
                              .make({position, kPlayer, 0, Random(seed)}));
    const double start = Potential(position);
    ASSERT_LT(start, 0);
    const double discount = seed % 3 == 0 ? 1 : 0.9;
    double shaping = 0;
    double rewards = 0;
    Feedback feedback;
    for (double weight = 1; !episode.game().is_over(); weight *= discount) {
      ASSERT_FALSE(feedback.terminated || feedback.truncated);
      feedback = episode.Step(bot->Think(position).moves.front(), discount);
      shaping += weight * feedback.shaping;
      rewards += feedback.reward;
    }
    EXPECT_NEAR(shaping, -start, 1e-9) << "seed " << seed;

    const Score& score = episode.game().score();
    outcomes.insert(score.outcome);
    const bool is_limit = score.outcome == Outcome::kStarved ||
                          score.outcome == Outcome::kStepLimit;
    const bool died = !is_limit && score.outcome != Outcome::kFilled;
    EXPECT_EQ(feedback.truncated, is_limit);
    EXPECT_EQ(feedback.terminated, !is_limit);
    EXPECT_EQ(rewards, 10.0 * score.apples - (died ? 10 : 0));
  }
  EXPECT_THAT(outcomes, ElementsAre(Outcome::kFilled, Outcome::kHitWall,
                                    Outcome::kHitSelf, Outcome::kHitRival,
                                    Outcome::kStarved, Outcome::kStepLimit));
}

}  // namespace
}  // namespace snakepit
