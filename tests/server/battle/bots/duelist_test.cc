#include <utility>

#include "gtest/gtest.h"
#include "server/battle/bots/duelist/search.h"
#include "server/battle/bots/duelist/territory.h"

namespace snakepit::battle::duelist {
namespace {

Position Given(uint32_t width, uint32_t height, GivenPosition start,
               Mode mode = Mode::kStandard) {
  const uint32_t seats = start.snakes.size();
  return Position({.mode = mode,
                   .width = width,
                   .height = height,
                   .seats = seats,
                   .start = std::move(start)});
}

Territories TerritoriesOf(const Position& position) {
  const auto finder = TerritoryFinder::For(position.board());
  finder->NoteHazards(position);
  Territories territories;
  finder->Find(position, territories);
  return territories;
}

Direction MoveOfFirstSeat(const Position& position) {
  return Search(position.board(), 0).Choose(position, 5000);
}

// The two heights need sets of different sizes.
TEST(TerritoryTest, TheMiddleColumnGoesToTheLongerSnakeOrToNeither) {
  for (const int height : {5, 25}) {
    GivenPosition start = {.snakes = {{{{0, 2}, {0, 2}}}, {{{8, 2}, {8, 2}}}},
                           .food = {{4, 2}, {6, 0}},
                           .hazards = {{1, 0}}};
    const Territories even = TerritoriesOf(Given(9, height, start));
    EXPECT_EQ(even[0].cells, 4 * height);
    EXPECT_EQ(even[1].cells, 4 * height);
    EXPECT_EQ(even[0].hazards, 1);
    EXPECT_EQ(even[0].food, 0);
    EXPECT_EQ(even[1].food_distance, 4);

    start.snakes[0].body.push_back({0, 2});
    const Territories uneven = TerritoriesOf(Given(9, height, start));
    EXPECT_EQ(uneven[0].cells, 5 * height);
    EXPECT_EQ(uneven[0].food, 1);
  }
}

TEST(TerritoryTest, ReachesAcrossWrappedEdges) {
  for (const int height : {5, 25}) {
    const GivenPosition start = {.snakes = {{{{0, 0}, {0, 0}}}},
                                 .food = {{8, height - 1}}};
    EXPECT_EQ(
        TerritoriesOf(Given(9, height, start, Mode::kWrapped))[0].food_distance,
        2);
  }
}

TEST(DuelistTest, ShutsInARivalThatRunsAlongTheWall) {
  // The rival has only the top row, and the corner is two moves away.
  const Position position = Given(
      7, 7,
      {.snakes = {{{{5, 1}, {4, 1}, {3, 1}, {2, 1}, {1, 1}, {0, 1}, {0, 2}}},
                  {{{4, 0}, {3, 0}, {2, 0}, {1, 0}}}},
       .food = {{5, 2}}});
  Position played = position;
  while (!played.IsDecided() && played.turn() < 4) {
    played.Play({MoveOfFirstSeat(played),
                 Search(played.board(), 1).Choose(played, 5000)});
  }
  EXPECT_TRUE(played.snake(0).is_alive());
  EXPECT_FALSE(played.snake(1).is_alive());
}

TEST(DuelistTest, RisksAHeadRatherThanACertainDeath) {
  // Up is a dead end of one cell. A longer snake may, or may not, block the
  // way down.
  const Position position = Given(
      7, 7,
      {.snakes = {{{{0, 1}, {1, 1}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
                  {{{0, 3},
                    {0, 4},
                    {0, 5},
                    {0, 6},
                    {1, 6},
                    {2, 6},
                    {3, 6},
                    {4, 6}}}}});
  EXPECT_EQ(MoveOfFirstSeat(position), Direction::kDown);
}

TEST(DuelistTest, EatsBeforeItStarves) {
  const Position position =
      Given(11, 11,
            {.snakes = {{{{2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}}, 2},
                        {{{8, 8}, {8, 9}, {8, 10}}}},
             .food = {{0, 0}}});
  EXPECT_EQ(MoveOfFirstSeat(position), Direction::kLeft);
}

}  // namespace
}  // namespace snakepit::battle::duelist
