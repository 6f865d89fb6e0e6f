#include "server/solo/bots/champion/value/patterns.h"

#include <algorithm>

#include "server/base/cpu_dispatch.h"

namespace snakepit::champion {
namespace {

// The last class is that of walls. A comparison gives -1 for true.
[[gnu::always_inline]] inline void AddTimeClass(const Lanes& time, Lanes& sum) {
#pragma GCC unroll 16
  for (const int most :
       {0, 1, 2, 3, 5, 7, 11, 15, 23, 31, 47, 63, 95, 143, 20'000})
    sum -= time > static_cast<int16_t>(most);
}

// Tells apart empty cells, five ages of the body, its newest part, and walls.
int ContentOf(int opens, int length) {
  if (opens > length) return 7;
  if (opens > std::max(0, length - 6)) return 6;
  return (opens > 0) + (opens > 2) + (opens > 5) + (opens > 11) + (opens > 23);
}

}  // namespace

SNAKEPIT_VECTORIZED void Patterns::DescribeCells(const Survey& survey) {
  const Grid& grid = streets_.grid();
  const int stride = grid.stride();
  const std::span<const AlignedLanes> opens = survey.opens();
  AlignedLanes* out = found_.data();
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    if (!streets_.IsStreet(cell)) continue;
    const Lanes here = opens[cell].lanes;
    const Lanes is_empty = here == 0;
    Lanes kind = is_empty & kTimeClasses;
    AddTimeClass(is_empty ? survey.steps(kLoose)[cell].lanes : here, kind);
    kinds_[cell].lanes = kind;

    for (const Cell other : {cell - 1, cell - stride}) {
      if (!streets_.IsStreet(other)) continue;
      const Lanes later = opens[other].lanes - here;
      const Lanes other_kind = kinds_[other].lanes;
      const Lanes is_first = later == 0 ? kind < other_kind : later > 0;
      out->lanes =
          kFirstContact + (is_first ? kind : other_kind) * kTimeClasses;
      AddTimeClass(later < 0 ? -later : later, out++->lanes);
    }

    const auto [x, y] = streets_.point(cell);
    const auto [near, far] =
        std::minmax({std::min({x, grid.width() - 1 - x, 4}),
                     std::min({y, grid.height() - 1 - y, 4})});
    const int16_t place = far * (far + 1) / 2 + near;
    out++->lanes = kind + kFirstPlace + (Lanes{} + place) * kCellKinds;

    Lanes steps = kFirstSteps + (kind - kTimeClasses) * kTimeClasses;
    AddTimeClass(survey.steps(kStrict)[cell].lanes, steps);
    out++->lanes = steps & is_empty;

    const int16_t colour = streets_.cell_count() & (x + y) & 1;
    Lanes wait = (Lanes{} + colour) * 5;
    for (const Cell other : {cell - 1, cell + 1, cell - stride, cell + stride})
      wait -= opens[other].lanes == 0;
    wait = kFirstWait + wait * kTimeClasses;
    AddTimeClass(survey.waits()[cell].lanes, wait);
    out++->lanes = waits_[cell].lanes = wait & is_empty;
  }
}

// The window is mirrored so that the tail is always on the same side.
void Patterns::DescribeWindow(const Survey& survey, Cell head, Cell tail,
                              int lane, std::span<AlignedLanes> window) const {
  const Grid& grid = streets_.grid();
  const auto opens = [&](Cell cell) {
    return survey.opens()[cell].lanes[lane];
  };
  const Point at = streets_.point(head);
  Point ahead;
  for (const Point way : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    if (opens(head - way.x - way.y * grid.stride()) == survey.length() - 1)
      ahead = way;
  }
  const Point to = streets_.point(tail);
  const int mirror = (to.y - at.y) * ahead.x < (to.x - at.x) * ahead.y ? -1 : 1;
  for (int i = 0; i < std::ssize(window); ++i) {
    const int forward = i / kWindowSide - kWindowSide / 2;
    const int aside = mirror * (i % kWindowSide - kWindowSide / 2);
    const Point point = {at.x + forward * ahead.x - aside * ahead.y,
                         at.y + forward * ahead.y + aside * ahead.x};
    const Cell cell = grid.Contains(point) ? grid.CellAt(point) : kNoCell;
    window[i].lanes[lane] =
        kFirstWindow + 8 * i + ContentOf(opens(cell), survey.length());
  }
}

std::span<const AlignedLanes> Patterns::Find(const Timetable& timetable,
                                             const Survey& survey,
                                             std::span<const Route> routes) {
  if (!streets_.is_two_way()) return {};
  constexpr int kWindowCells = kWindowSide * kWindowSide;
  constexpr int kMostOfACell = 5;
  kinds_.resize(streets_.grid().size());
  waits_.resize(kinds_.size());
  found_.resize(kMostOfACell * streets_.cell_count() + kWindowCells);
  DescribeCells(survey);
  for (int lane = 0; lane < std::ssize(routes); ++lane) {
    const Route route = routes[lane];
    const int steps = static_cast<int>(route.size());
    const Cell tail = steps < survey.length() ? timetable.OpensAt(steps)
                                              : route[steps - survey.length()];
    DescribeWindow(survey, route.back(), tail, lane,
                   std::span(found_).last(kWindowCells));
  }
  return found_;
}

}  // namespace snakepit::champion
