// Plays random battles on the engine and on the naive model, side by side.

#include "tests/server/battle/rules/naive_battle.h"

#include <set>
#include <vector>

#include "gtest/gtest.h"
#include "server/battle/rules/game.h"
#include "tests/server/battle/battle_support.h"

namespace snakepit::battle {
namespace {

// Crowds a small board of any shape with short, stacked and hungry snakes.
void DrawCrowdedStart(Random& random, Rules& rules) {
  rules.width = 1 + random.Below(8);
  rules.height = 1 + random.Below(8);
  const Board board = BoardOf(rules);
  const auto draw = [&] { return board.PointOf(random.Below(board.area())); };
  std::set<Cell> taken;
  const auto take = [&](Point point) {
    return board.Contains(point) && taken.insert(board.CellAt(point)).second;
  };
  GivenPosition start = {.turn = random.Below(50U)};
  for (uint32_t seat = 0; seat < rules.seats; ++seat) {
    std::vector body = {draw()};
    if (!take(body[0])) continue;
    for (int tries = random.Below(8); tries > 0; --tries) {
      const Point next =
          board.Neighbor(body.back(), kDirections[random.Below(4)]);
      if (take(next)) body.push_back(next);
    }
    body.insert(body.end(), random.Below(3), Point(body.back()));
    start.snakes.push_back({body, 1 + random.Below(random.Below(101U))});
  }
  for (int tries = random.Below(8); tries > 0; --tries)
    if (const Point point = draw(); take(point)) start.food.push_back(point);
  for (int left = random.Below(12); left > 0; --left)
    start.hazards.push_back(draw());
  rules.seats = start.snakes.size();
  rules.start = start;
}

Rules DrawBattleRules(Mode mode, Random& random) {
  const uint32_t side = 7 + 2 * random.Below(3);
  Rules rules = {.mode = mode,
                 .width = side,
                 .height = side,
                 .seats = 1 + random.Below(16U),
                 .minimum_food = random.Below(4U),
                 .food_chance = random.Below(3U) * random.Below(51U),
                 .hazard_damage = random.Below(5) * 7 - 7,
                 .shrink_interval = 1 + random.Below(10U),
                 .max_turns = 1 + random.Below(200U)};
  if (random.Below(4) > 0) DrawCrowdedStart(random, rules);
  return rules;
}

// The usual start is checked by the recorded cases, so the model copies it.
Rules WithStartOf(const Position& position, Rules rules) {
  if (rules.start.has_value()) return rules;
  rules.start = {.food = FoodOf(position)};
  for (int seat = 0; seat < position.seats(); ++seat)
    rules.start->snakes.push_back({position.Body(seat)});
  return rules;
}

// Mostly open ones, so that games last.
Moves DrawMoves(const Position& position, Random& random) {
  Moves moves = {};
  for (int seat = 0; seat < position.seats(); ++seat) {
    for (int tries = random.Below(50) == 0 ? 1 : 12; tries > 0; --tries) {
      moves[seat] = kDirections[random.Below(4)];
      if (position.IsOpen(position.board().Neighbor(position.snake(seat).head(),
                                                    moves[seat]))) {
        break;
      }
    }
  }
  return moves;
}

void ExpectSameBattle(const Game& game, const NaiveBattle& naive) {
  const Position& position = game.position();
  ASSERT_EQ(position.turn(), naive.turn);
  ASSERT_EQ(game.is_over(), naive.IsOver());
  ASSERT_EQ(FoodOf(position), naive.food);
  std::vector<int> hazards(position.board().area());
  std::vector<int> seats(position.board().area(), kNobody);
  for (const Point point : naive.hazards)
    ++hazards[position.board().CellAt(point)];
  for (int seat = 0; seat < position.seats(); ++seat) {
    const NaiveBattle::NaiveSnake& snake = naive.snakes[seat];
    ASSERT_EQ(position.snake(seat).cause(), snake.cause);
    ASSERT_EQ(position.snake(seat).health(), std::max(snake.health, 0));
    ASSERT_EQ(position.Body(seat), snake.body);
    ASSERT_EQ(position.Place(seat), naive.Place(snake));
    if (!snake.lives()) continue;
    for (const Point point : snake.body)
      seats[position.board().CellAt(point)] = seat;
  }
  for (Cell cell = 0; cell < position.board().area(); ++cell) {
    ASSERT_EQ(position.HazardsAt(cell), hazards[cell]);
    ASSERT_EQ(position.SeatAt(cell), seats[cell]);
  }
}

class NaiveBattleTest : public testing::TestWithParam<Mode> {};

TEST_P(NaiveBattleTest, AgreesOnEveryTurn) {
  std::set<Cause> causes;
  for (uint64_t seed = 0; seed < 700; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Rules rules = DrawBattleRules(GetParam(), random);
    ASSERT_EQ(CheckRules(rules), absl::OkStatus());
    Game game(rules, seed);
    NaiveBattle naive(WithStartOf(game.position(), rules), seed);
    while (!game.is_over()) {
      const Moves moves = DrawMoves(game.position(), random);
      game.Play(moves);
      naive.Play(moves);
      ASSERT_NO_FATAL_FAILURE(ExpectSameBattle(game, naive));
    }
    EXPECT_LE(game.turns_played(), MostTurns(rules));
    for (const auto& snake : naive.snakes) causes.insert(snake.cause);
  }
  // Every way to die came up; `wrapped` has no walls.
  EXPECT_EQ(causes.size(), kCauseCount - IsWrapped(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(EveryMode, NaiveBattleTest,
                         testing::ValuesIn(kAllModes));

TEST(UsualStartTest, GivesEachSeatItsOwnCellAndFood) {
  for (uint32_t side = 7; side <= kMaxSide; side += 2) {
    for (uint32_t seats = 1; seats <= kMaxSeats; ++seats) {
      for (uint64_t seed = 0; seed < 20; ++seed) {
        const Rules rules = {.width = side, .height = side, .seats = seats};
        const Game game(rules, seed);
        ASSERT_EQ(CheckRules(WithStartOf(game.position(), rules)),
                  absl::OkStatus());
        ASSERT_EQ(game.position().food().size(),
                  seats > 4 && side < 11 ? 1 : seats + 1);
      }
    }
  }
}

}  // namespace
}  // namespace snakepit::battle
