#include "server/bots/champion/survey.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "server/base/cpu_dispatch.h"

// Vectors are passed by reference throughout: by value, their calling
// convention would differ between the two compiled versions.

namespace snakepit::champion {
namespace {

using Sums = int32_t __attribute__((vector_size(4 * Survey::kLanes)));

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

Survey::Survey(const Streets& streets)
    : streets_(streets),
      side_((streets.grid().width() + streets.grid().height()) / 2),
      cells_(streets.grid().size()),
      posts_(streets.post_count()),
      steps_{cells_, cells_},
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

// Bellman-Ford with a queue: a cell is looked at again when any lane improves.
SNAKEPIT_VECTORIZED void Survey::FindDistances(Estimate estimate,
                                               std::span<const Route> routes) {
  // No empty cell is further than along the loop.
  const auto limit = static_cast<int16_t>(
      std::min(8 * side_, streets_.cell_count() - length_ + 2 * side_));
  AlignedLanes* const steps = steps_[estimate].data();
  for (size_t cell = 0; cell < cells_.size(); ++cell)
    steps[cell].lanes = Lanes{} + limit;
  const size_t wrap = queue_.size() - 1;
  size_t end = 0;
  for (size_t lane = 0; lane < routes.size(); ++lane) {
    const Cell head = routes[lane].back();
    steps[head].lanes[lane] = 0;
    if (is_queued_[head] == 0) queue_[end++] = head;
    is_queued_[head] = 1;
  }
  for (size_t i = 0; i < end; ++i) {
    const Cell cell = queue_[i & wrap];
    is_queued_[cell] = 0;
    const Lanes soonest = steps[cell].lanes + 1;
    for (const int way : {kAround, kAcross}) {
      const Exit exit = streets_.exit(cell, way);
      Lanes opens = cells_[exit.to].lanes;
      if (estimate == kStrict) {
        const Lanes post = posts_[exit.post].lanes;
        const Lanes ring = post & (post != cells_[exit.oncoming].lanes);
        opens = ring > opens ? ring : opens;
      }
      opens = opens > limit ? limit : opens;
      // Waiting takes whole laps of 4 steps.
      const Lanes wait = (opens - soonest + 3) & ~3;
      const Lanes arrival = soonest + (wait & (wait > 0));
      const Lanes known = steps[exit.to].lanes;
      const Lanes better = arrival < known;
      steps[exit.to].lanes = arrival < known ? arrival : known;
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
  // So many cells of at most 8 sides each fit a 16-bit sum.
  constexpr size_t kRun = 16;
  std::array<Sums, kTravelFeatureCount> sums = {};
  for (size_t start = 0; start < cells_.size(); start += kRun) {
    std::array<Lanes, kTravelFeatureCount> run = {};
    for (size_t cell = start; cell < start + kRun; ++cell) {
      const Lanes opens = cells_[cell].lanes;
      const Lanes all = steps[cell].lanes;
      const Lanes travel = (all < nearest ? all : nearest) & (opens == 0);
      run[kTravel] += travel;
      run[kNearTravel] += travel < near ? travel : near;
      run[kFarTravel] += travel < far ? travel : far;
      run[kTailTravel] += all & (opens > 0) & (opens <= tail);
    }
    for (int i = 0; i < kTravelFeatureCount; ++i)
      sums[i] += __builtin_convertvector(run[i], Sums);
  }
  for (int i = 0; i < kTravelFeatureCount; ++i) {
    const Scale mean(i == kTailTravel ? tail : streets_.cell_count() - length_);
    for (size_t lane = 0; lane < routes.size(); ++lane)
      features_[lane][estimate * int{kTravelFeatureCount} + i] =
          mean(sums[i][lane]);
  }
}

SNAKEPIT_VECTORIZED void Survey::MeasureShape(int horizon,
                                              std::span<const Route> routes) {
  constexpr std::array<int, kHorizonCount> kQuarterSides = {0, 5, 12};
  const auto time = static_cast<int16_t>(side_ * kQuarterSides[horizon] / 4);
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
    int* out = &features_[lane][int{kEstimateCount} * kTravelFeatureCount +
                                horizon * kShapeFeatureCount];
    out[kCentres] = in_sides(centres[lane]);
    out[kCorners] = in_sides(corners[lane]);
    out[kOutline] = in_sides(outline[lane]);
    out[kRimCells] = in_sides(rim[lane]);
    out[kSpread] = pair_mean(spread[lane]);
    out[kHeadOffset] = mean(head_offset[lane]);
    out[kMidOffset] = mean(mid_offset[lane]);
  }
}

std::span<const Features> Survey::Measure(const Timetable& timetable,
                                          std::span<const Cell> apples,
                                          std::span<const Route> routes) {
  PlaceBodies(timetable, routes);
  for (const Estimate estimate : {kLoose, kStrict}) {
    FindDistances(estimate, routes);
    MeasureTravel(estimate, apples, routes);
  }
  for (int horizon = 0; horizon < kHorizonCount; ++horizon)
    MeasureShape(horizon, routes);
  return std::span(features_).first(routes.size());
}

}  // namespace snakepit::champion
