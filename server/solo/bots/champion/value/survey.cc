#include "server/solo/bots/champion/value/survey.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "server/base/cpu_dispatch.h"

// Vectors are passed by reference throughout: by value, their calling
// convention would differ between the two compiled versions.

namespace snakepit::champion {
namespace {

using Sums = int32_t __attribute__((vector_size(4 * kLanes)));

// Multiplies by kFeatureUnit / divisor without dividing each time.
class Scale {
 public:
  explicit Scale(int64_t divisor)
      : factor_((int64_t{kFeatureUnit} << 32) / std::max<int64_t>(1, divisor)) {
  }
  int operator()(int64_t sum) const {
    return static_cast<int>(sum * factor_ >> 32);
  }

 private:
  int64_t factor_;
};

}  // namespace

Survey::Survey(const Streets& streets, int ring_steps, int long_ring_steps)
    : streets_(streets),
      side_(MeanSide(streets.grid())),
      ring_steps_(std::max(ring_steps, long_ring_steps)),
      has_long_rings_(long_ring_steps > 0),
      cells_(streets.grid().size()),
      posts_(streets.post_count()),
      steps_{cells_, cells_},
      through_(streets.is_two_way() ? cells_.size() : 0),
      lines_(streets.grid().width() + streets.grid().height()),
      queue_(std::bit_ceil(cells_.size())),
      is_queued_(cells_.size()) {}

SNAKEPIT_VECTORIZED void Survey::PlaceBodies(const Timetable& timetable,
                                             std::span<const Route> routes) {
  // Spare lanes repeat the first route's time, and have no head.
  Lanes gone = {};
  for (size_t lane = 0; lane < kLanes; ++lane)
    gone[lane] = routes[lane < routes.size() ? lane : 0].size() - 1;
  for (Cell cell = 0; cell < std::ssize(cells_); ++cell) {
    const Lanes left = static_cast<int16_t>(timetable.CellOpens(cell)) - gone;
    cells_[cell].lanes =
        streets_.IsStreet(cell) ? left & (left > 0) : Lanes{} + INT16_MAX;
  }
  for (int post = 0; post < std::ssize(posts_); ++post) {
    const Lanes left = static_cast<int16_t>(timetable.PostOpens(post)) - gone;
    posts_[post].lanes = left & (left > 0);
  }
  length_ = timetable.length() + 1;
  for (size_t lane = 0; lane < routes.size(); ++lane) {
    int opens = length_ - static_cast<int>(routes[lane].size());
    for (const Cell cell : routes[lane]) {
      if (++opens <= 0) continue;
      cells_[cell].lanes[lane] = posts_[streets_.centre(cell)].lanes[lane] =
          posts_[streets_.corner(cell)].lanes[lane] = opens;
    }
  }
}

// Bellman-Ford with a queue: a cell is looked at again when any lane of either
// estimate improves.
SNAKEPIT_VECTORIZED void Survey::FindDistances(std::span<const Route> routes) {
  // No empty cell is further than along the loop, unless it is cut off.
  const int furthest =
      std::min(8 * side_, streets_.cell_count() - length_ + 2 * side_);
  const Lanes loose_limit =
      Lanes{} + static_cast<int16_t>(furthest + ring_steps_);
  const Lanes strict_limit = Lanes{} + static_cast<int16_t>(furthest);
  const int ways = streets_.way_count();
  const auto lap_mask = static_cast<int16_t>(streets_.lap() - 1);
  AlignedLanes* const loose = steps_[kLoose].data();
  AlignedLanes* const strict = steps_[kStrict].data();
  std::fill_n(loose, cells_.size(), AlignedLanes{loose_limit});
  std::fill_n(strict, cells_.size(), AlignedLanes{strict_limit});
  const size_t wrap = queue_.size() - 1;
  size_t end = 0;
  for (size_t lane = 0; lane < routes.size(); ++lane) {
    const Cell head = routes[lane].back();
    loose[head].lanes[lane] = strict[head].lanes[lane] = 0;
    if (is_queued_[head] == 0) queue_[end++] = head;
    is_queued_[head] = 1;
  }
  for (size_t i = 0; i < end; ++i) {
    const Cell cell = queue_[i & wrap];
    is_queued_[cell] = 0;
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way) {
      if (way == ways) break;
      const Exit exit = streets_.exit(cell, way);
      Lanes better = {};
      const auto relax = [&](AlignedLanes* steps, const Lanes& opens,
                             const Lanes& limit) {
        const Lanes soonest = steps[cell].lanes + 1;
        // Waiting takes whole laps.
        const Lanes wait =
            ((opens > limit ? limit : opens) - soonest + lap_mask) &
            static_cast<int16_t>(~lap_mask);
        const Lanes arrival = soonest + (wait & (wait > 0));
        const Lanes known = steps[exit.to].lanes;
        better |= arrival < known;
        steps[exit.to].lanes = arrival < known ? arrival : known;
      };
      const Lanes opens = cells_[exit.to].lanes;
      relax(loose, opens, loose_limit);
      if (ways == 4) {
        relax(strict, (opens > 0) & strict_limit, strict_limit);
      } else {
        const Lanes post = posts_[exit.post].lanes;
        const Lanes ring = post & (post != cells_[exit.oncoming].lanes);
        relax(strict, ring > opens ? ring : opens, strict_limit);
      }
      using Words = uint64_t __attribute__((vector_size(sizeof(Lanes))));
      const auto words = reinterpret_cast<Words>(better);
      const int add =
          static_cast<int>((words[0] | words[1] | words[2] | words[3]) != 0) &
          ~is_queued_[exit.to];
      queue_[end & wrap] = exit.to;
      end += add;
      is_queued_[exit.to] |= add;
    }
  }
}

SNAKEPIT_VECTORIZED void Survey::MeasureTravel(Estimate estimate,
                                               std::span<const Cell> apples,
                                               std::span<const Route> routes) {
  const std::vector<AlignedLanes>& steps = steps_[estimate];
  // The new apple matters only if it is nearer than those that are left.
  Lanes nearest = Lanes{} + INT16_MAX;
  for (const Cell apple : apples) {
    const Lanes to_apple = steps[apple].lanes;
    nearest = ((to_apple > 0) & (to_apple < nearest)) ? to_apple : nearest;
  }
  const auto near = static_cast<int16_t>(side_);
  const auto far = static_cast<int16_t>(2 * side_);
  const auto tail = static_cast<int16_t>(std::min(side_ * 3 / 2, length_ - 1));
  const auto close = static_cast<int16_t>(side_ / 2);
  const auto very_far = static_cast<int16_t>(4 * side_);
  // So many cells of under 16 sides each fit a 16-bit sum.
  constexpr size_t kRun = 16;
  // The last two are gap features.
  constexpr int kSumCount = kTravelFeatureCount + 2;
  std::array<Sums, kSumCount> sums = {};
  for (size_t start = 0; start < cells_.size(); start += kRun) {
    std::array<Lanes, kSumCount> run = {};
    for (size_t cell = start; cell < start + kRun; ++cell) {
      const Lanes opens = cells_[cell].lanes;
      const Lanes all = steps[cell].lanes;
      const Lanes travel = (all < nearest ? all : nearest) & (opens == 0);
      run[kTravel] += travel;
      run[kNearTravel] += travel < near ? travel : near;
      run[kFarTravel] += travel < far ? travel : far;
      run[kTailTravel] += all & (opens > 0) & (opens <= tail);
      run[kSumCount - 2] += travel < close ? travel : close;
      run[kSumCount - 1] += travel < very_far ? travel : very_far;
    }
    for (int i = 0; i < kSumCount; ++i)
      sums[i] += __builtin_convertvector(run[i], Sums);
  }
  for (int i = 0; i < kTravelFeatureCount; ++i) {
    const Scale mean(i == kTailTravel ? tail : streets_.cell_count() - length_);
    for (size_t lane = 0; lane < routes.size(); ++lane)
      features_[lane][estimate * int{kTravelFeatureCount} + i] =
          mean(sums[i][lane]);
  }
  const Scale mean(streets_.cell_count() - length_);
  for (size_t lane = 0; lane < routes.size(); ++lane) {
    int* out = &features_[lane][kFirstGapFeature + estimate];
    out[kCloseTravel] = mean(sums[kSumCount - 2][lane]);
    out[kLongTravel] = mean(sums[kSumCount - 1][lane]);
  }
}

int16_t Survey::TimeOf(int horizon) const {
  constexpr std::array<int, kHorizonCount> kQuarterSides = {0, 5, 12};
  return static_cast<int16_t>(side_ * kQuarterSides[horizon] / 4);
}

SNAKEPIT_VECTORIZED void Survey::MeasureShape(int16_t time, int first_feature,
                                              std::span<const Route> routes) {
  const Grid& grid = streets_.grid();
  const int width = grid.width();
  const int height = grid.height();

  // A comparison gives -1 for true, so counting is subtracting.
  Lanes centres = {};
  Lanes corners = {};
  for (int post = 1; post < streets_.first_corner(); ++post)
    centres -= posts_[post].lanes > time;
  for (int post = streets_.first_corner(); post < std::ssize(posts_); ++post)
    corners -= posts_[post].lanes > time;
  Sums outline = {};
  for (int x = 0; x < width; ++x) lines_[x].lanes = Lanes{};
  for (int y = 0; y < height; ++y) {
    const AlignedLanes* row = &cells_[grid.CellAt({0, y})];
    const AlignedLanes* above = y == 0 ? row : row - grid.stride();
    Lanes left = row[0].lanes > time;
    Lanes count = {};
    Lanes sides = {};
    for (int x = 0; x < width; ++x) {
      const Lanes taken = row[x].lanes > time;
      sides -= (taken ^ left) + (taken ^ (above[x].lanes > time));
      count -= ~taken;
      lines_[x].lanes -= ~taken;
      left = taken;
    }
    lines_[width + y].lanes = count;
    outline += __builtin_convertvector(sides, Sums);
  }
  const Lanes rim = lines_[0].lanes + lines_[width - 1].lanes +
                    lines_[width].lanes + lines_[width + height - 1].lanes;

  // Sums of distances, as the number of pairs that each grid line parts.
  const int empty = streets_.cell_count() - std::max(0, length_ - time);
  const int shift = grid.area() > 2048 ? 8 : 0;
  Sums spread = {};
  Sums head_offset = {};
  Sums mid_offset = {};
  for (const bool rows : {false, true}) {
    Lanes head = {};
    for (size_t lane = 0; lane < routes.size(); ++lane) {
      const Point point = streets_.point(routes[lane].back());
      head[lane] = rows ? point.y : point.x;
    }
    const auto count = static_cast<int16_t>(rows ? height : width);
    Lanes before = {};
    for (int16_t i = 0; i + 1 < count; ++i) {
      before += lines_[(rows ? width : 0) + i].lanes;
      const Lanes after = static_cast<int16_t>(empty) - before;
      const Sums wide_before = __builtin_convertvector(before, Sums);
      const Sums wide_after = __builtin_convertvector(after, Sums);
      spread += wide_before * wide_after >> shift;
      head_offset += __builtin_convertvector(head > i ? before : after, Sums);
      mid_offset += 2 * i < count ? wide_before : wide_after;
    }
  }

  const Scale in_sides(side_);
  const Scale mean(empty);
  const Scale pair_mean(empty * empty / 2 >> shift);
  for (size_t lane = 0; lane < routes.size(); ++lane) {
    int* out = &features_[lane][first_feature];
    out[kCentres] = in_sides(centres[lane]);
    out[kCorners] = in_sides(corners[lane]);
    out[kOutline] = in_sides(outline[lane]);
    out[kRimCells] = in_sides(rim[lane]);
    out[kSpread] = pair_mean(spread[lane]);
    out[kHeadOffset] = mean(head_offset[lane]);
    out[kMidOffset] = mean(mid_offset[lane]);
  }
}

// By Euler's formula, pieces less holes is cells less links plus squares.
SNAKEPIT_VECTORIZED void Survey::MeasurePieces(int16_t time, int first_feature,
                                               size_t route_count) {
  const Grid& grid = streets_.grid();
  const int stride = grid.stride();
  Lanes pieces = {};
  Lanes narrows = {};
  const Cell last = grid.CellAt({grid.width() - 1, grid.height() - 1});
  for (Cell cell = grid.CellAt({0, 0}); cell <= last; ++cell) {
    const Lanes here = cells_[cell].lanes <= time;
    const Lanes left = cells_[cell - 1].lanes <= time;
    const Lanes above = cells_[cell - stride].lanes <= time;
    const Lanes square =
        left & above & (cells_[cell - stride - 1].lanes <= time);
    pieces += here & (1 + left + above - square);
    const Lanes sides = left + above + (cells_[cell + 1].lanes <= time) +
                        (cells_[cell + stride].lanes <= time);
    narrows -= here & (sides >= -2);
  }
  const Scale in_sides(side_);
  for (size_t lane = 0; lane < route_count; ++lane) {
    int* out = &features_[lane][first_feature];
    out[0] = pieces[lane] * kFeatureUnit;
    out[kHorizonCount] = in_sides(narrows[lane]);
  }
}

// A snake passes through a cell between two of its neighbours. It keeps filling
// what its tail leaves, so both must open within as many steps as it has room.
SNAKEPIT_VECTORIZED void Survey::MeasureWaysThrough(size_t route_count) {
  const Grid& grid = streets_.grid();
  const int stride = grid.stride();
  const auto room = static_cast<int16_t>(streets_.cell_count() - length_);
  const auto near = static_cast<int16_t>(3 * side_);
  Sums sum = {};
  Sums near_sum = {};
  const Cell last = grid.CellAt({grid.width() - 1, grid.height() - 1});
  for (Cell cell = grid.CellAt({0, 0}); cell <= last; ++cell) {
    const std::array neighbours = {cell - stride, cell - 1, cell + 1,
                                   cell + stride};
    Lanes soonest = Lanes{} + static_cast<int16_t>(length_);
    for (int i = 1; i < 4; ++i) {
      for (int j = 0; j < i; ++j) {
        const Lanes a = cells_[neighbours[i]].lanes;
        const Lanes b = cells_[neighbours[j]].lanes;
        const Lanes later = a > b ? a : b;
        const Lanes earlier = a > b ? b : a;
        // The last apple needs no way out.
        Lanes wait = later - earlier <= room ? later : soonest;
        if (room == 1) wait = earlier;
        soonest = wait < soonest ? wait : soonest;
      }
    }
    const Lanes steps = steps_[kLoose][cell].lanes;
    const Lanes travel =
        (steps > soonest ? steps : soonest) & (cells_[cell].lanes == 0);
    through_[cell].lanes = travel;
    sum += __builtin_convertvector(travel, Sums);
    near_sum += __builtin_convertvector(travel < near ? travel : near, Sums);
  }
  const Scale mean(room);
  for (size_t lane = 0; lane < route_count; ++lane) {
    int* out = &features_[lane][kFirstGapFeature];
    out[kThroughTravel] = mean(sum[lane]);
    out[kNearThroughTravel] = mean(near_sum[lane]);
  }
}

std::span<const Features> Survey::Measure(const Timetable& timetable,
                                          std::span<const Cell> apples,
                                          std::span<const Route> routes) {
  PlaceBodies(timetable, routes);
  FindDistances(routes);
  for (const Estimate estimate : {kLoose, kStrict})
    MeasureTravel(estimate, apples, routes);
  for (int horizon = 0; horizon < kHorizonCount; ++horizon) {
    MeasureShape(TimeOf(horizon),
                 kFirstShapeFeature + horizon * kShapeFeatureCount, routes);
    MeasurePieces(TimeOf(horizon), kFirstGapFeature + kPieces + horizon,
                  routes.size());
    if (has_long_rings_) {
      constexpr std::array<int, kHorizonCount> kHalfSides = {9, 13, 18};
      MeasurePieces(side_ * kHalfSides[horizon] / 2,
                    kFirstLongRingFeature + horizon, routes.size());
    }
  }
  MeasureShape(length_ / 2, kFirstLateFeature, routes);
  MeasureShape(length_ - std::min(length_ / 4, 2 * side_),
               kFirstLateFeature + kShapeFeatureCount, routes);
  if (streets_.is_two_way()) MeasureWaysThrough(routes.size());
  return std::span(features_).first(routes.size());
}

}  // namespace snakepit::champion
