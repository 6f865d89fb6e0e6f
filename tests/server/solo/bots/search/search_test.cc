#include "gtest/gtest.h"
#include "server/solo/bots/search/pathfinder.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

TEST(SearchTest, PassesUpAnAppleInADeadEndThatGreedyTakes) {
  Rules rules = Board(6, 6);
  rules.walls = {{4, 1}, {5, 1}};
  rules.start = {.snakes = {{{3, 0}, {2, 0}, {1, 0}, {0, 0}}},
                 .apples = {{5, 0}}};
  EXPECT_EQ(PlayToEnd("greedy", rules, 1).game().score(),
            (Score{Outcome::kHitWall, 3, 1, 0}));
  EXPECT_EQ(PlayToEnd("search", rules, 1).game().score().outcome,
            Outcome::kStarved);
}

TEST(SearchTest, KeepsOffACellThatTheOtherHeadCanReach) {
  Rules rules = Board(6, 6);
  rules.has_rival = true;
  rules.max_steps = 1;
  rules.start = {.snakes = {{{1, 2}, {0, 2}}, {{3, 2}, {4, 2}}},
                 .apples = {{2, 2}}};
  for (const char* bot : {"search", "greedy"}) {
    EXPECT_EQ(PlayToEnd(bot, rules, 1).game().score(),
              (Score{Outcome::kStepLimit, 1, 0, 1}));
  }
}

TEST(PathfinderTest, AContinuedPathIsTheOneThatANewSearchFinds) {
  Random random(7);
  int continued = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const Rules rules = RandomRules(random);
    const GameMoves log =
        PlayToEnd("search", rules, seed, {.moves = true}).TakeMoves();
    Game game = Must(Game::Start(rules, seed));
    Pathfinder lasting(game.position().grid(), kPlayer);
    for (size_t step = 0; step < log[kPlayer].size(); ++step) {
      Pathfinder fresh(game.position().grid(), kPlayer);
      fresh.Look(game.position());
      lasting.Look(game.position());
      ASSERT_TRUE(
          std::ranges::equal(lasting.PathToApple(), fresh.PathToApple()))
          << "seed " << seed << ", step " << step;
      continued += lasting.is_path_continued() ? 1 : 0;
      game.Step(log[kPlayer][step],
                step < log[kRival].size() ? log[kRival][step] : Direction::kUp);
    }
  }
  EXPECT_GT(continued, 10000);
}

}  // namespace
}  // namespace snakepit
