#include "server/solo/nn/vision.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/env/spaces.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using testing::ElementsAre;
using testing::FloatEq;

std::vector<float> Sight(Vision vision, const Position& position,
                         int snake = kPlayer) {
  std::vector<float> inputs(InputCount(vision, position.grid()), -1);
  Observer(vision, position.grid()).Observe(position, snake, inputs);
  return inputs;
}

TEST(VisionTest, ALeavingTailIsNoDanger) {
  Rules rules = Board(4, 4);
  rules.start = {.snakes = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
                 .apples = {{3, 3}}};
  // It heads left, so its tail is to its left, and the apple behind and left.
  EXPECT_THAT(Sight(Vision::kSenses, Must(LayOut(rules))),
              ElementsAre(1, 1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1));
}

TEST(VisionTest, RoomIsAShareOfTheOpenCellsOrFullWithTheTail) {
  // The snake and a wall cut off the left column: 4 of 12 open cells.
  Rules rules = Board(4, 4);
  rules.walls = {{1, 3}};
  rules.start = {.snakes = {{{1, 0}, {1, 1}, {1, 2}, {2, 2}}},
                 .apples = {{3, 0}}};
  const Position position = Must(LayOut(rules));
  const auto rooms = [&](Vision vision) {
    const std::vector<float> inputs = Sight(vision, position);
    return std::vector(inputs.end() - 3, inputs.end());
  };
  EXPECT_THAT(rooms(Vision::kSenses),
              ElementsAre(0, FloatEq(8.0F / 12), FloatEq(4.0F / 12)));
  EXPECT_THAT(rooms(Vision::kTailSenses),
              ElementsAre(0, 1, FloatEq(4.0F / 12)));
}

// Compares the senses of room with a flood. Returns whether the board is split.
bool CheckRooms(const Position& position) {
  Bitboard open(position.grid());
  Flood flood(position.grid());
  open.SetToPassable(position);
  open.Add(position.player().tail());
  const std::vector<float> senses = Sight(Vision::kSenses, position);
  bool is_split = false;
  for (int action = 0; action < kActionCount; ++action) {
    const Cell target = position.grid().Neighbor(
        position.player().head(),
        DirectionOfAction(position.player().heading(), action));
    const int room = open.Has(target) ? flood.Room(target, open) : 0;
    EXPECT_EQ(senses[11 + action], static_cast<float>(room) / open.Count());
    is_split |= room > 0 && room < open.Count();
  }
  return is_split;
}

TEST(VisionTest, RoomsAreWhatAFloodFindsOnBoardsOfAnyWidth) {
  int split_boards = 0;
  for (const int width : {4, 7, 10, 62, 63, 64, 127, 128}) {
    Rules rules = Board(width, 5);
    rules.apple_count = width;
    rules.max_steps = 300;
    for (uint64_t seed = 0; seed < 6; ++seed) {
      Match match = Must(Match::Start(SetupOf(rules), seed, {}));
      ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot("greedy"))).ok());
      while (!match.game().is_over()) {
        split_boards += CheckRooms(match.game().position()) ? 1 : 0;
        ASSERT_FALSE(HasFailure()) << "width " << width << ", seed " << seed;
        match.PlayBot(match.game().score().steps + 1, NeverPause);
      }
    }
  }
  EXPECT_GT(split_boards, 100);
}

// Returns how many of `body` and its extensions up to nine cells split the
// board.
int CheckRoomsOfAllBodies(const Grid& grid, std::vector<Point>& body) {
  int split_boards = 0;
  if (body.size() >= 2) {
    Position position(grid);
    position.AddSnake(body);
    split_boards += CheckRooms(position) ? 1 : 0;
  }
  for (const Point step : {Point{0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
    const Point next = {body.back().x + step.x, body.back().y + step.y};
    if (body.size() == 9 || !grid.Contains(next) ||
        std::ranges::count(body, next) > 0)
      continue;
    body.push_back(next);
    split_boards += CheckRoomsOfAllBodies(grid, body);
    body.pop_back();
  }
  return split_boards;
}

TEST(VisionTest, RoomsAreWhatAFloodFindsForEveryShortSnake) {
  for (const Grid grid : {Grid(4, 4), Grid(5, 5)}) {
    int split_boards = 0;
    for (int i = 0; i < grid.area(); ++i) {
      std::vector<Point> body = {{i % grid.width(), i / grid.width()}};
      split_boards += CheckRoomsOfAllBodies(grid, body);
    }
    EXPECT_GT(split_boards, 100);
  }
}

TEST(VisionTest, TheBoardIsThreePlanesAndAHeading) {
  Rules rules = Board(5, 4);
  rules.walls = {{4, 0}};
  rules.has_rival = true;
  rules.start = {.snakes = {{{1, 1}, {0, 1}}, {{2, 3}, {2, 2}}},
                 .apples = {{3, 2}}};
  const auto lit = [&](int snake) {
    const auto inputs = Sight(Vision::kBoard, Must(LayOut(rules)), snake);
    std::vector<int> indexes;
    for (int i = 0; i < std::ssize(inputs); ++i) {
      if (inputs[i] != 0) indexes.push_back(i);
    }
    return indexes;
  };
  EXPECT_THAT(lit(kPlayer), ElementsAre(4, 5, 6, 12, 17, 20 + 13, 40 + 6, 61));
  EXPECT_THAT(lit(kRival), ElementsAre(4, 5, 6, 12, 17, 20 + 13, 40 + 17, 62));
  EXPECT_EQ(InputCount(Vision::kBoard, Grid(10, 10)), 304);
}

TEST(VisionTest, DangerMasksAndTheEngineAgreeEverywhere) {
  Random random(2);
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Rules rules = RandomRules(random);
    // Without a rival, a safe move is exactly one that survives.
    rules.has_rival = false;
    if (rules.start.has_value()) rules.start->snakes.resize(1);
    Match match = Must(Match::Start(SetupOf(rules), seed, {}));
    ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot("greedy"))).ok());
    const Position& position = match.game().position();
    const Spaces spaces(Vision::kSenses, ActionSet::kRelative, position.grid());
    while (!match.game().is_over()) {
      const std::vector<float> senses = Sight(Vision::kSenses, position);
      std::string mask;
      spaces.AppendMask(position, mask);
      for (int action = 0; action < kActionCount; ++action) {
        Game trial = match.game();
        trial.Step(spaces.MoveOf(action, position));
        const bool dies = trial.steps_moved() < trial.score().steps;
        ASSERT_EQ(senses[action] == 1, dies) << "seed " << seed;
        ASSERT_EQ(senses[11 + action] == 0, dies) << "seed " << seed;
        ASSERT_EQ(mask[action] == 0, dies) << "seed " << seed;
      }
      match.PlayBot(match.game().score().steps + 1, NeverPause);
    }
  }
}

}  // namespace
}  // namespace snakepit
