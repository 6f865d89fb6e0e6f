// Seeded property tests: the engine against the naive model.

#include "tests/server/solo/rules/naive_model.h"

#include <set>

#include "gtest/gtest.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

testing::AssertionResult Agree(const Game& game, const NaiveModel& model) {
  const Position& position = game.position();
  std::vector<NaiveModel::Body> snakes = {BodyOf(position, kPlayer)};
  if (position.has_rival()) snakes.push_back(BodyOf(position, kRival));
  if (game.score() == model.score() && snakes == model.snakes() &&
      ApplesOf(position) == model.apples()) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "they differ at step " << model.score().steps;
}

// Mostly safe, so that games last, but now and then anything.
Direction WanderingMove(const Position& position, int snake, Random& random) {
  Direction move = kDirections[random.Below(4)];
  if (snake >= std::ssize(position.snakes()) || random.Below(60) == 0)
    return move;
  for (int tries = 0; tries < 8 && !position.IsSafe(snake, move); ++tries) {
    move = kDirections[random.Below(4)];
  }
  return move;
}

TEST(NaiveModelTest, StepsAgreeUnderEveryVariant) {
  Random random(1);
  std::set<Outcome> seen;
  for (uint64_t seed = 0; seed < 6000; ++seed) {
    const Rules rules = RandomRules(random);
    Game game = Must(Game::Start(rules, seed));
    NaiveModel model(rules, game.position().Walls(), seed);
    ASSERT_TRUE(Agree(game, model)) << "seed " << seed;
    while (!game.is_over()) {
      const Direction player = WanderingMove(game.position(), kPlayer, random);
      const Direction rival = WanderingMove(game.position(), kRival, random);
      game.Step(player, rival);
      model.Step(player, rival);
      ASSERT_TRUE(Agree(game, model)) << "seed " << seed;
    }
    seen.insert(game.score().outcome);
  }
  for (const Outcome outcome :
       {Outcome::kHitWall, Outcome::kHitSelf, Outcome::kHitRival,
        Outcome::kStarved, Outcome::kStepLimit}) {
    EXPECT_TRUE(seen.contains(outcome));
  }
}

// Bots reach crowded and filled boards, which wandering does not. Their games
// are fed to Run in pieces of random length, some with a wrong move.
void CheckRunsOfMoves(uint64_t games) {
  Random random(2);
  uint64_t filled = 0;
  for (uint64_t seed = 0; seed < games; ++seed) {
    const Rules rules = RandomRules(random);
    const GameMoves log =
        PlayToEnd("search", rules, seed, {.moves = true}).TakeMoves();
    std::vector<Direction> moves = Must(ParseMoves(AllLetters(log[kPlayer])));
    if (seed % 3 == 0)
      moves[random.Below(moves.size())] = kDirections[random.Below(4)];
    Game game = Must(Game::Start(rules, seed));
    NaiveModel model(rules, game.position().Walls(), seed);
    for (size_t step = 0; step < moves.size() && !game.is_over();) {
      const Direction rival =
          step < log[kRival].size() ? log[kRival][step] : Direction::kUp;
      size_t played = 1;
      if (game.position().has_rival()) {
        game.Step(moves[step], rival);
      } else {
        played = game.Run(std::span(moves).subspan(
            step, 1 + random.Below(moves.size() - step)));
      }
      for (; played > 0; --played) model.Step(moves[step++], rival);
      ASSERT_TRUE(Agree(game, model)) << "seed " << seed;
    }
    filled += game.score().outcome == Outcome::kFilled ? 1 : 0;
  }
  EXPECT_GT(filled, games / 30);
}

TEST(NaiveModelTest, RunsOfMovesAgreeUpToTheFullBoard) {
  CheckRunsOfMoves(600);
  ForEachInstructionSet([] { CheckRunsOfMoves(20); });
}

// Long runs along rows are checked eight cells at a time. These run into walls,
// apples, the body and the leaving tail at every place of such a vector.
TEST(NaiveModelTest, LongStraightRunsAgree) {
  Random random(9);
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Rules rules =
        Board(4 + random.Below(20), 4 + random.Below(3), 1 + seed % 4);
    rules.random_walls = seed % 5 == 0 ? 1 : 0;
    const bool follows_a_loop =
        rules.random_walls == 0 && rules.height % 2 == 0;
    std::vector<Direction> moves = Must(
        ParseMoves(AllLetters(PlayToEnd(follows_a_loop ? "follow" : "greedy",
                                        rules, seed, {.moves = true})
                                  .TakeMoves()[kPlayer])));
    moves.resize(random.Below(moves.size()));
    moves.push_back(kDirections[random.Below(4)]);
    moves.insert(moves.end(), 30,
                 seed % 2 == 0 ? Direction::kLeft : Direction::kRight);
    Game game = Must(Game::Start(rules, seed));
    NaiveModel model(rules, game.position().Walls(), seed);
    for (size_t step = 0; !game.is_over();) {
      for (size_t played = game.Run(std::span(moves).subspan(step)); played > 0;
           --played)
        model.Step(moves[step++], Direction::kUp);
      ASSERT_TRUE(Agree(game, model)) << "seed " << seed;
    }
  }
}

bool HoldsJustItsBody(const Position& position) {
  const Snake& snake = position.player();
  int cells = 0;
  for (Cell cell = 0; cell < position.grid().size(); ++cell)
    cells += position.tile(cell) == Tile::kPlayer ? 1 : 0;
  for (int i = 0; i < snake.length(); ++i) {
    if (position.tile(snake.FromTail(i)) != Tile::kPlayer) return false;
  }
  return cells == snake.length();
}

// A position's clock has 16 bits, and so is set back many times in this game.
TEST(NaiveModelTest, TheCellsOfALongGameAgreeWithItsBody) {
  const Rules rules = Board(30, 30);
  const std::vector<Direction> moves = Must(ParseMoves(AllLetters(
      PlayToEnd("follow", rules, 1, {.moves = true}).TakeMoves()[kPlayer])));
  ASSERT_GT(moves.size(), size_t{2} << 16);
  Game by_runs = Must(Game::Start(rules, 1));
  Game by_steps = by_runs;
  for (size_t step = 0; step < moves.size();) {
    const size_t end = step + by_runs.Run(std::span(moves).subspan(step));
    while (step < end) by_steps.Step(moves[step++]);
    ASSERT_EQ(by_runs.score(), by_steps.score());
    ASSERT_TRUE(HoldsJustItsBody(by_runs.position())) << "step " << step;
    ASSERT_TRUE(HoldsJustItsBody(by_steps.position())) << "step " << step;
  }
  EXPECT_EQ(by_runs.score().outcome, Outcome::kFilled);
}

TEST(NaiveModelTest, SafeMovesAreThoseThatALoneSnakeSurvives) {
  Random random(3);
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Rules rules = RandomRules(random);
    if (rules.has_rival) continue;
    Game game = Must(Game::Start(rules, seed));
    NaiveModel model(rules, game.position().Walls(), seed);
    while (!game.is_over()) {
      for (const Direction direction : kDirections) {
        NaiveModel trial = model;
        trial.Step(direction, direction);
        const Outcome outcome = trial.score().outcome;
        ASSERT_EQ(game.position().IsSafe(kPlayer, direction),
                  outcome != Outcome::kHitWall && outcome != Outcome::kHitSelf);
      }
      const Direction move = WanderingMove(game.position(), kPlayer, random);
      game.Step(move);
      model.Step(move, move);
    }
  }
}

void CheckFreeCellsOnEveryWidth() {
  for (uint32_t width = kMinSide; width <= kMaxSide; ++width) {
    Rules rules = Board(width, 9, 3);
    rules.random_walls = width;
    const Position position = Must(Game::Start(rules, width)).position();
    int rank = 0;
    for (Cell cell = 0; cell < position.grid().size(); ++cell) {
      if (position.tile(cell) != Tile::kFree) continue;
      ASSERT_EQ(position.FreeCell(rank++), cell);
    }
    EXPECT_EQ(rank, position.free_count());
  }
}

TEST(NaiveModelTest, FreeCellsAreNumberedInRowMajorOrderOnEveryWidth) {
  ForEachInstructionSet(CheckFreeCellsOnEveryWidth);
}

}  // namespace
}  // namespace snakepit
