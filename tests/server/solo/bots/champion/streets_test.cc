// The parts that the proof and the search rest on, against brute force.

#include "server/solo/bots/champion/streets.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "server/solo/bots/champion/gap_finder.h"
#include "server/solo/bots/champion/route_search.h"
#include "server/solo/bots/champion/timetable.h"
#include "server/solo/bots/champion/value/survey.h"
#include "server/solo/bots/champion/value/tables.h"
#include "tests/server/solo/bots/champion/witness_checker.h"
#include "tests/support/support.h"

namespace snakepit::champion {
namespace {

bool Holds(const std::vector<Cell>& cells, Cell cell) {
  return std::ranges::find(cells, cell) != cells.end();
}

bool IsAnyRoute(Route /*route*/) { return true; }

// Up to `length` cells along the streets, tail first.
std::vector<Cell> Wander(const Streets& streets, int length, Random& random) {
  std::vector<Cell> body = {kNoCell};
  while (!streets.IsStreet(body[0]))
    body[0] = random.Below(streets.grid().size());
  for (int tries = 0; std::ssize(body) < length && tries < 3 * length + 20;
       ++tries) {
    const Cell to =
        streets.exit(body.back(), random.Below(streets.way_count())).to;
    if (to != kNoCell && !Holds(body, to)) body.push_back(to);
  }
  return body;
}

bool ExtendsToLoop(const Streets& streets, std::vector<Cell>& path) {
  for (const int way : {kAround, kAcross}) {
    const Cell to = streets.exit(path.back(), way).to;
    if (to == path.front() && std::ssize(path) == streets.cell_count())
      return true;
    if (to == kNoCell || Holds(path, to)) continue;
    path.push_back(to);
    const bool found = ExtendsToLoop(streets, path);
    path.pop_back();
    if (found) return true;
  }
  return false;
}

std::vector<Position> SmallBoards() {
  std::vector<Position> boards = {Position({6, 6}), Position({7, 4}),
                                  Position({5, 7}), Position({6, 6})};
  for (const Point wall : {Point{2, 2}, {2, 3}, {3, 2}, {3, 3}})
    boards.back().AddWall(boards.back().grid().CellAt(wall));
  return boards;
}

TEST(StreetsTest, EveryBodyHasAWitnessWhichNeedsAGapExactlyForARing) {
  Random random(1);
  for (const Position& board : SmallBoards()) {
    for (const bool clockwise : {false, true}) {
      Streets streets = *Streets::Lay(board, clockwise);
      Timetable timetable(streets);
      std::vector<Cell> next;
      int loops = 0;
      constexpr int kBodies = 300;
      for (int i = 0; i < kBodies; ++i) {
        std::vector<Cell> body = Wander(streets, 2 + random.Below(24), random);
        const bool has_loop = ExtendsToLoop(streets, body);
        timetable.Set(streets, body);
        ASSERT_EQ(timetable.steps_until_on_loop() == 0, has_loop);
        ASSERT_EQ(streets.CompleteLoop(body, next), has_loop);
        Witness witness = {next, streets.spare(), streets.twin()};
        if (has_loop) {
          ++loops;
          ASSERT_TRUE(IsWitness(board, body, witness));
        }
        ASSERT_TRUE(streets.CompleteLoopWithGaps(body, witness.next));
        ASSERT_TRUE(IsWitness(board, body, witness));
      }
      EXPECT_GT(loops, 20);
      EXPECT_LT(loops, kBodies - 20);
    }
  }
}

TEST(StreetsTest, RunStraightAlongBothEdgesOfLongBlocks) {
  const Grid grid(9, 7);
  const Streets streets = *Streets::Lay(Position(grid), /*clockwise=*/false);
  const auto leads = [&](Point from, Point to) {
    return streets.exit(grid.CellAt(from), kAround).to == grid.CellAt(to) ||
           streets.exit(grid.CellAt(from), kAcross).to == grid.CellAt(to);
  };
  for (int x = 1; x < 9; ++x)
    EXPECT_TRUE(leads({x - 1, 6}, {x, 6}) && leads({x, 4}, {x - 1, 4})) << x;
  for (int y = 1; y < 7; ++y)
    EXPECT_TRUE(leads({8, y}, {8, y - 1}) && leads({6, y - 1}, {6, y})) << y;
}

TEST(StreetsTest, AreNotLaidAcrossAPartlyWalledBlock) {
  Position board({6, 6});
  board.AddWall(board.grid().CellAt({3, 3}));
  EXPECT_FALSE(Streets::Lay(board, false).has_value());
}

TEST(RouteSearchTest, EveryRouteIsLegalAndEndsOnALoop) {
  Random random(2);
  int checked = 0;
  for (const Position& board : SmallBoards()) {
    Streets streets = *Streets::Lay(board, false);
    Timetable timetable(streets);
    RouteSearch search(streets);
    std::vector<Cell> next;
    for (int i = 0; i < 300; ++i) {
      const std::vector<Cell> body =
          Wander(streets, 2 + random.Below(14), random);
      const std::vector<Cell> apples = Wander(streets, 1, random);
      if (Holds(body, apples[0])) continue;
      timetable.Set(streets, body);
      for (const Route route : search.Find(
               timetable, apples, {16, 4, 8, 2, 2, 8}, kOneWaySide10[1].step,
               {.not_before = timetable.steps_until_on_loop()}, IsAnyRoute)) {
        std::vector<Cell> moved = body;
        for (const Cell cell : route) {
          if (cell != apples[0]) moved.erase(moved.begin());
          ASSERT_FALSE(Holds(moved, cell));
          moved.push_back(cell);
        }
        ASSERT_EQ(moved.size(), body.size() + 1);
        ASSERT_EQ(moved.back(), apples[0]);
        ASSERT_TRUE(streets.CompleteLoop(moved, next));
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 1000);
}

TEST(GapFinderTest, FindsTrueWitnessesAndNearlyAllOfThem) {
  Random random(6);
  for (const Position& board : SmallBoards()) {
    const Streets one_way = *Streets::Lay(board, false);
    const Streets two_way = Streets::LayTwoWay(board);
    GapFinder finder(two_way);
    ASSERT_TRUE(finder.may_have_loop());
    constexpr int kBodies = 300;
    // Every body on one-way streets is known to have one.
    for (const Streets* streets : {&one_way, &two_way}) {
      int found = 0;
      for (int i = 0; i < kBodies; ++i) {
        const std::vector<Cell> body =
            Wander(*streets, 2 + random.Below(24), random);
        Witness witness;
        if (!finder.Complete(body, witness)) continue;
        ++found;
        ASSERT_TRUE(IsWitness(board, body, witness));
      }
      EXPECT_GT(found, streets == &one_way ? kBodies * 9 / 10 : kBodies / 10);
    }
  }
}

TEST(SurveyTest, ARouteMeasuresTheSameAloneAsInABatch) {
  for (const Streets& streets : {*Streets::Lay(Position({10, 10}), false),
                                 Streets::LayTwoWay(Position({9, 11}))}) {
    Timetable timetable(streets);
    RouteSearch search(streets);
    Survey survey(streets, /*ring_steps=*/20, /*long_ring_steps=*/0);
    Patterns patterns(streets);
    Random random(3);
    int checked = 0;
    for (int i = 0; i < 40; ++i) {
      const std::vector<Cell> body = Wander(streets, 2 + i % 20, random);
      const std::vector<Cell> apples = Wander(streets, 1, random);
      if (Holds(body, apples[0])) continue;
      timetable.Set(streets, body);
      const auto routes =
          search.Find(timetable, apples, {16, 4, 4, 2, 1, 4},
                      kOneWaySide10[1].step, {.ring_steps = 20}, IsAnyRoute);
      const auto see = [&](std::span<const Route> batch, size_t lane) {
        const Features features =
            survey.Measure(timetable, apples, batch)[lane];
        std::vector<int> seen(features.begin(), features.end());
        for (const AlignedLanes& pattern :
             patterns.Find(timetable, survey, batch)) {
          seen.push_back(pattern.lanes[lane]);
          EXPECT_TRUE(seen.back() >= 0 && seen.back() < kPatternCount);
        }
        return seen;
      };
      for (size_t lane = 0; lane < routes.size(); ++lane, ++checked)
        ASSERT_EQ(see(routes.subspan(lane, 1), 0), see(routes, lane));
    }
    EXPECT_GT(checked, 100);
  }
}

}  // namespace
}  // namespace snakepit::champion
