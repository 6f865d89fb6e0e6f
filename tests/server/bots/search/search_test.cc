#include "gtest/gtest.h"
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

}  // namespace
}  // namespace snakepit
