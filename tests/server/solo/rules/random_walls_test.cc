#include <algorithm>

#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

std::vector<Tile> TilesOf(const Position& position) {
  std::vector<Tile> tiles(position.grid().size());
  for (Cell cell = 0; cell < std::ssize(tiles); ++cell)
    tiles[cell] = position.tile(cell);
  return tiles;
}

int CountRegions(const Grid& grid, std::vector<Tile> tiles) {
  int regions = 0;
  for (Cell start = 0; start < grid.size(); ++start) {
    regions += tiles[start] != Tile::kWall ? 1 : 0;
    for (std::vector<Cell> stack = {start}; !stack.empty();) {
      const Cell cell = stack.back();
      stack.pop_back();
      if (std::exchange(tiles[cell], Tile::kWall) == Tile::kWall) continue;
      for (const Direction direction : kDirections)
        stack.push_back(grid.Neighbor(cell, direction));
    }
  }
  return regions;
}

// The procedure of docs/rules.md, with a flood fill for every candidate.
std::vector<Point> WallsByTheManual(const Rules& rules, uint64_t seed) {
  Position position = Must(LayOut(rules));
  const Grid grid = position.grid();
  Random random = DeriveStream(seed, Stream::kWalls);
  for (uint32_t placed = 0; placed < rules.random_walls;) {
    std::vector<Cell> list;
    list.reserve(position.free_count());
    for (int rank = 0; rank < position.free_count(); ++rank)
      list.push_back(position.FreeCell(rank));
    for (const Snake& snake : position.snakes()) {
      std::erase(list, grid.Neighbor(snake.head(), snake.heading()));
    }
    while (placed < rules.random_walls && !list.empty()) {
      const size_t drawn = random.Below(list.size());
      const Cell cell = list[drawn];
      list[drawn] = list.back();
      list.pop_back();
      std::vector<Tile> tiles = TilesOf(position);
      const int regions = CountRegions(grid, tiles);
      tiles[cell] = Tile::kWall;
      if (CountRegions(grid, tiles) > regions) continue;
      position.AddWall(cell);
      ++placed;
    }
  }
  return position.Walls();
}

TEST(RandomWallsTest, FollowTheManualAndKeepTheBoardConnected) {
  Random random(5);
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Rules rules = RandomRules(random);
    rules.apple_count = 1;
    rules.random_walls =
        Must(LayOut(rules)).free_count() / (2 + random.Below(3));
    const Position position = Must(Game::Start(rules, seed)).position();
    ASSERT_EQ(position.Walls(), WallsByTheManual(rules, seed))
        << "seed " << seed;
    EXPECT_EQ(position.Walls().size(), rules.walls.size() + rules.random_walls);
    EXPECT_EQ(CountRegions(position.grid(), TilesOf(position)), 1);
  }
}

TEST(RandomWallsTest, GiveTheSameApplesAsTheSameWallsListed) {
  Rules random = Board(10, 10, 5);
  random.random_walls = 8;
  const Position position = Must(Game::Start(random, 7)).position();
  Rules listed = Board(10, 10, 5);
  listed.walls = position.Walls();
  EXPECT_EQ(Must(Game::Start(listed, 7)).position().apples(),
            position.apples());
}

// docs/rules.md prints these values.
TEST(RandomWallsTest, StreamsArePinned) {
  EXPECT_EQ(DeriveStream(1, Stream::kWalls).Next(), 9631242430576353384U);
  EXPECT_EQ(DeriveStream(1, Stream::kPlayerBot).Next(), 2222081317573830784U);
  EXPECT_EQ(DeriveStream(1, Stream::kRivalBot).Next(), 15563686863720688203U);
  Rules rules = Board(10, 10);
  rules.random_walls = 4;
  EXPECT_EQ(Must(Game::Start(rules, 1)).position().Walls(),
            (std::vector<Point>{{8, 4}, {0, 5}, {6, 5}, {9, 5}}));
}

}  // namespace
}  // namespace snakepit
