// The maps whose hazards spread over the board. A given position does not say
// where they began, so that is drawn among the cells that fit it best.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

// Battlesnake counts y upward, so where its ranges are lopsided, they are so
// toward the top right.
Rectangle Inset(const Board& board, int left_and_bottom, int right_and_top) {
  return {left_and_bottom, board.width() - 1 - right_and_top, right_and_top,
          board.height() - 1 - left_and_bottom};
}

std::vector<Point> HazardPoints(const Stage& stage) {
  return stage.PointsWhere([&](Point at) { return stage.HasHazard(at); });
}

Point DrawOrigin(Stage& stage, Rectangle range,
                 const std::function<int64_t(Point)>& misfit) {
  const bool has_begun = !HazardPoints(stage).empty();
  std::vector<Point> best = {{0, 0}};  // For a board too small for the range.
  int64_t least = std::numeric_limits<int64_t>::max();
  for (const Point origin :
       stage.PointsWhere([&](Point at) { return range.Contains(at); })) {
    const int64_t figure = has_begun ? misfit(origin) : 0;
    if (figure < least) best.clear();
    least = std::min(least, figure);
    if (figure == least) best.push_back(origin);
  }
  return Pick(best, stage.hazard_random);
}

// The origin becomes a hazard on turn `first`, and each other cell some periods
// later.
Update SpreadOnSchedule(Stage& start, Rectangle range, uint32_t first,
                        uint32_t period, int (*periods_to)(Point, Point)) {
  const auto arrival = [=](Point origin, Point at) {
    return first + period * periods_to(origin, at);
  };
  const Point origin = DrawOrigin(start, range, [&](Point tried) {
    return std::ssize(start.PointsWhere([&](Point at) {
      return start.HasHazard(at) !=
             (arrival(tried, at) <= start.position.turn());
    }));
  });
  return [=](Stage& stage) {
    const uint32_t turn = stage.position.turn();
    if (turn % period != first % period) return;
    stage.AddHazardsWhere(
        [&](Point at) { return arrival(origin, at) == turn; });
  };
}

// Each ring begins beside its top left corner, and runs clockwise.
int PlaceInSpiral(Point origin, Point at) {
  const int ring = RingsApart(origin, at);
  if (ring == 0) return 0;
  const int x = at.x - origin.x;
  const int y = at.y - origin.y;
  const int from_corner = x > y ? 2 * ring + x + y : 6 * ring - x - y;
  return (2 * ring - 1) * (2 * ring - 1) + from_corner - 1;
}

Update BeginSpiral(Stage& start) {
  const int margin = start.board().width() * 3 / 10;
  return SpreadOnSchedule(start, Inset(start.board(), margin, margin),
                          /*first=*/3, /*period=*/3, PlaceInSpiral);
}

Update BeginExpandingBox(Stage& start) {
  return SpreadOnSchedule(start, Inset(start.board(), 2, 1), /*first=*/1,
                          /*period=*/20, RingsApart);
}

// Adds one of `cells` on each turn whose number has that parity, from the last.
// Those that have a hazard already are left out.
Update Sprinkle(const Stage& start, std::vector<Point> cells, uint32_t parity) {
  std::erase_if(cells, [&](Point at) { return start.HasHazard(at); });
  return [cells = std::move(cells), parity](Stage& stage) mutable {
    if (stage.position.turn() % 2 != parity || cells.empty()) return;
    stage.position.AddHazard(stage.board().CellAt(cells.back()));
    cells.pop_back();
  };
}

std::vector<Point> ShuffledPoints(Stage& stage) {
  std::vector<Point> cells = stage.PointsWhere([](Point) { return true; });
  Shuffle(cells, stage.hazard_random);
  return cells;
}

Update BeginScatter(Stage& start) {
  return Sprinkle(start, ShuffledPoints(start), /*parity=*/0);
}

Update BeginExpandingScatter(Stage& start) {
  const std::vector<Point> hazards = HazardPoints(start);
  // No cell is skipped within the outermost ring that has a hazard.
  const Point origin =
      DrawOrigin(start, Inset(start.board(), 1, 0), [&](Point tried) {
        int outermost = 1;
        for (const Point at : hazards)
          outermost = std::max(outermost, RingsApart(tried, at));
        return std::ssize(start.PointsWhere([&](Point at) {
          return RingsApart(tried, at) < outermost && !start.HasHazard(at);
        }));
      });
  std::vector<Point> cells = ShuffledPoints(start);
  std::ranges::stable_sort(cells, std::greater(),
                           [&](Point at) { return RingsApart(origin, at); });
  return Sprinkle(start, std::move(cells), /*parity=*/1);
}

Update BeginGrowingBox(Stage& start) {
  return [box = Rectangle::Around(HazardPoints(start))](Stage& stage) mutable {
    if (stage.position.turn() % 12 != 1) return;
    const Board& board = stage.board();
    const Rectangle before = box;
    if (box.left > box.right) {
      const Point origin =
          DrawOrigin(stage, Inset(board, 2, 1), [](Point) { return 0; });
      box = Rectangle::Around({&origin, 1});
    } else {
      std::vector<Rectangle> grown(4, box);
      --grown[0].left;
      ++grown[1].right;
      --grown[2].top;
      ++grown[3].bottom;
      std::erase_if(grown, [&](Rectangle one) {
        return !board.Contains({one.left, one.top}) ||
               !board.Contains({one.right, one.bottom});
      });
      if (!grown.empty()) box = grown[stage.hazard_random.Below(grown.size())];
    }
    stage.AddHazardsWhere(
        [&](Point at) { return box.Contains(at) && !before.Contains(at); });
  };
}

const bool kHasSpiral =
    AddMap({.name = "hz_spiral",
            .summary = "A spiral of hazards grows by a cell every 3 turns.",
            .begin_hazards = BeginSpiral});

const bool kHasScatter =
    AddMap({.name = "hz_scatter",
            .summary = "A random cell becomes a hazard every 2 turns.",
            .begin_hazards = BeginScatter});

const bool kHasGrowBox =
    AddMap({.name = "hz_grow_box",
            .summary = "A box of hazards grows on one side every 12 turns.",
            .begin_hazards = BeginGrowingBox});

const bool kHasExpandBox =
    AddMap({.name = "hz_expand_box",
            .summary = "A square of hazards grows by a ring every 20 turns.",
            .begin_hazards = BeginExpandingBox});

const bool kHasExpandScatter =
    AddMap({.name = "hz_expand_scatter",
            .summary = "Hazards fill ring after ring, a cell every 2 turns.",
            .begin_hazards = BeginExpandingScatter});

}  // namespace
}  // namespace snakepit::battle
