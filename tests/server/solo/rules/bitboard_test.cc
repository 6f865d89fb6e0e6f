#include "server/solo/rules/bitboard.h"

#include <deque>

#include "gtest/gtest.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

std::vector<int> PlainDistances(const Position& position, Cell source) {
  std::vector<int> distances(position.grid().size(), -1);
  distances[source] = 0;
  for (std::deque<Cell> queue = {source}; !queue.empty(); queue.pop_front()) {
    for (const Direction direction : kDirections) {
      const Cell next = position.grid().Neighbor(queue.front(), direction);
      if (distances[next] >= 0 || position.tile(next) > Tile::kApple) continue;
      distances[next] = distances[queue.front()] + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

// Rows that end on, before and after a word boundary all shift differently.
void CheckFloodsOnEveryWidth() {
  Random random(11);
  for (uint32_t width = kMinSide; width <= kMaxSide; ++width) {
    Position position = Must(LayOut(Board(width, 4 + random.Below(12))));
    const auto free_cell = [&] {
      return position.FreeCell(random.Below(position.free_count()));
    };
    for (int walls = position.free_count() / 4; walls > 0; --walls)
      position.AddWall(free_cell());
    position.AddApple(free_cell());
    Bitboard open(position.grid());
    open.SetToPassable(position);
    Flood flood(position.grid());
    const Cell source = free_cell();
    const std::vector<int> expected = PlainDistances(position, source);
    EXPECT_EQ(flood.Room(source, open),
              std::ssize(expected) - std::ranges::count(expected, -1));
    for (int i = 0; i < 20; ++i) {
      const Cell goal = free_cell();
      ASSERT_EQ(flood.Distance({&source, 1}, open, goal).value_or(-1),
                expected[goal])
          << width;
    }
  }
}

TEST(FloodTest, AgreesWithAPlainSearchOnEveryWidth) {
  ForEachInstructionSet(CheckFloodsOnEveryWidth);
}

}  // namespace
}  // namespace snakepit
