#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "server/battle/bots/duelist/matrix_game.h"
#include "server/battle/bots/duelist/replies.h"
#include "server/battle/bots/duelist/search.h"
#include "server/battle/bots/duelist/territory.h"
#include "server/battle/rules/game.h"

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

// Of the snake in seat 0.
template <typename Set>
Territory<Set> TerritoryOf(const Position& position) {
  const auto terrain = std::make_unique<Terrain<Set>>(position);
  const World<Set> world(position, 0, *terrain);
  std::vector<Territory<Set>> all;
  all.reserve(world.snakes());
  for (int snake = 0; snake < world.snakes(); ++snake) all.emplace_back(snake);
  Spread(world, std::span(all));
  return all[0];
}

std::unique_ptr<Search> Searched(const Position& position, int seat = 0) {
  auto search = Search::Begin(position, seat, 3000);
  EXPECT_TRUE(search->Run([] { return false; }));
  return search;
}

Direction MoveOfFirstSeat(const Position& position) {
  return Searched(position)->Choice();
}

template <typename Set>
class EachSetTest : public testing::Test {};
using Sets = testing::Types<SmallSet, LargeSet>;
TYPED_TEST_SUITE(EachSetTest, Sets);

template <typename Set>
constexpr int kTallest = std::is_same_v<Set, SmallSet> ? 16 : kMaxSide;

TYPED_TEST(EachSetTest, TheMiddleColumnGoesToTheLongerSnakeOrToNeither) {
  constexpr int kHeight = kTallest<TypeParam>;
  constexpr int kMiddle = kHeight / 2;
  GivenPosition start = {.snakes = {{{{0, kMiddle}, {0, kMiddle}}},
                                    {{{8, kMiddle}, {8, kMiddle}}}},
                         .food = {{4, kMiddle}}};
  const auto even = TerritoryOf<TypeParam>(Given(9, kHeight, start));
  EXPECT_EQ(even.cells.Count(), 4 * kHeight);
  EXPECT_EQ(even.food_distance, 0);

  start.snakes[0].body.push_back({0, kMiddle});
  const auto uneven = TerritoryOf<TypeParam>(Given(9, kHeight, start));
  EXPECT_EQ(uneven.cells.Count(), 5 * kHeight);
  EXPECT_EQ(uneven.food_distance, 4);
}

TYPED_TEST(EachSetTest, ATerritoryReachesAcrossWrappedEdges) {
  for (const int side : {5, kTallest<TypeParam>}) {
    for (const int at : {0, side - 1}) {
      const GivenPosition start = {.snakes = {{{{at, at}, {at, at}}}},
                                   .food = {{side - 1 - at, side - 1 - at}}};
      EXPECT_EQ(TerritoryOf<TypeParam>(Given(side, side, start, Mode::kWrapped))
                    .food_distance,
                2);
    }
  }
}

TYPED_TEST(EachSetTest, AWorldPlaysAsAPositionDoes) {
  Random random(1);
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const Rules rules = {.mode = static_cast<Mode>(seed % 6),
                         .width = 7,
                         .height = 7,
                         .seats = 2 + random.Below(5U),
                         .minimum_food = 8,
                         .hazard_damage = seed % 4 == 1 ? 40 : -5,
                         .shrink_interval = 2};
    const auto moves_in = [&](const Position& position) {
      Moves moves = {};
      for (int seat = 0; seat < position.seats(); ++seat) {
        if (!position.snake(seat).is_alive()) continue;
        for (int tries = 0; tries < 9; ++tries) {
          moves[seat] = kDirections[random.Below(4)];
          if ((position.OpenMoves(seat) >> Index(moves[seat]) & 1) != 0) break;
        }
      }
      return moves;
    };
    Game game(rules, seed);
    for (int turn = 0; turn < 4 && !game.is_over(); ++turn)
      game.Play(moves_in(game.position()));
    Position position = game.position();
    if (!position.snake(1).is_alive()) continue;
    const auto terrain = std::make_unique<Terrain<TypeParam>>(position);
    World<TypeParam> world(position, 1, *terrain);
    for (int turn = 0; turn < kMostTurnsAhead && position.living() > 0;
         ++turn) {
      const Moves moves = moves_in(position);
      PackedMoves packed = 0;
      for (int snake = 0; snake < world.snakes(); ++snake)
        packed = WithMove(packed, snake, Index(moves[terrain->seats[snake]]));
      position.Play(moves);
      world.Play(packed);
      ASSERT_EQ(world.living(), position.living()) << seed;
      ASSERT_EQ(world.food().Count(), position.food().size()) << seed;
      for (int snake = 0; snake < world.snakes(); ++snake) {
        const int seat = terrain->seats[snake];
        const Snake& real = position.snake(seat);
        ASSERT_EQ(world.body(snake).health,
                  real.is_alive() ? real.health() : 0);
        if (!real.is_alive()) continue;
        ASSERT_EQ(world.body(snake).length(), real.length()) << seed;
        ASSERT_EQ(world.MovesInto(world.OpenCells(), world.head(snake)),
                  position.OpenMoves(seat))
            << seed;
      }
    }
  }
}

TEST(RepliesTest, HoldEveryMoveOfTheThreeNearestRivals) {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    Game game({.seats = static_cast<uint32_t>(2 + seed % 7)}, seed);
    const Position& position = game.position();
    Moves moves = {};
    for (int seat = 0; seat < position.seats(); ++seat)
      moves[seat] = kDirections[std::countr_zero(position.OpenMoves(seat))];
    game.Play(moves);
    const auto terrain = std::make_unique<Terrain<SmallSet>>(position);
    const World world(position, 0, *terrain);
    const Snakes rivals = world.RivalsByDistance();
    ASSERT_EQ(rivals.size(), position.living() - 1);
    EXPECT_TRUE(std::ranges::is_sorted(
        rivals, {}, [&](int rival) { return world.HeadsApart(0, rival); }));
    for (const int rival : rivals | std::views::take(3)) {
      uint32_t tried = 0;
      for (const PackedMoves reply : ListReplies(world, world.OpenCells()))
        tried |= 1U << MoveOf(reply, rival);
      EXPECT_EQ(tried, position.OpenMoves(terrain->seats[rival])) << seed;
    }
  }
}

TEST(MatrixGameTest, KeepsToTheBestRowOrElseMixes) {
  EXPECT_NEAR(SolveMatrixGame({{0.1F, 0.9F, 0.3F, 0.4F}}, 2)[1], 1, 1e-3);
  // The first row gains three times as much from a right guess.
  EXPECT_NEAR(SolveMatrixGame({{0.9F, 0, 0, 0.3F}}, 2)[0], 0.25, 0.08);
}

TEST(DuelistTest, PausesOftenAndThenFindsTheSame) {
  const Game game({.seats = 4}, /*seed=*/1);
  const auto whole = Searched(game.position(), 2);
  const auto paused = Search::Begin(game.position(), 2, 3000);
  int pauses = 0;
  while (!paused->Run([] { return true; })) ++pauses;
  EXPECT_GE(pauses, 2);
  EXPECT_EQ(paused->MoveValues(), whole->MoveValues());
  const std::vector<Moves> line = paused->Line(whole->Choice(), 3);
  ASSERT_EQ(line.size(), 3);
  EXPECT_EQ(line[0][2], paused->Choice());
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
    played.Play({MoveOfFirstSeat(played), Searched(played, 1)->Choice()});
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
