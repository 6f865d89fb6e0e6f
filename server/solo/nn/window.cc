#include "server/solo/nn/window.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "server/solo/nn/vision.h"

namespace snakepit {
namespace {

// From any cell of 10x10, it sees all others.
constexpr int kSight = 9;
constexpr int kPlaneSide = 2 * kSight + 1;

// The first four planes are the body, by the way that it left each cell.
enum WindowPlane : uint8_t {
  kLeavingPlane = 4,
  kNearestApplePlane,
  kTailPlane,
  kFreePlane,
  kPlacePlane,
};
static_assert(kPlacePlane * kPlaneSide * kPlaneSide + 100 == kWindowInputs);

// The cells of the body that count as leaving soon.
constexpr int kLeavingCells = 20;

// `right` and `ahead` count from the head. Beyond the window, its rim stands
// in.
int InputAt(int plane, int right, int ahead) {
  return (plane * kPlaneSide + kSight - std::clamp(ahead, -kSight, kSight)) *
             kPlaneSide +
         kSight + std::clamp(right, -kSight, kSight);
}

// Beyond sight, only whether a distance is odd or even is told.
int Shortened(int distance) {
  return distance <= kSight ? distance : kSight - 1 + distance % 2;
}

}  // namespace

void SeeWindow(const Position& position, int snake,
               std::vector<Activation>& inputs) {
  constexpr std::array<Point, 4> kSteps = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const Grid& grid = position.grid();
  const Snake& body = position.snakes()[snake];
  const int heading = Index(body.heading());
  const Point head = grid.PointOf(body.head());
  const Point forward = kSteps[heading];
  const auto right_of = [&](Point to) {
    return to.y * forward.x - to.x * forward.y;
  };
  const auto ahead_of = [&](Point to) {
    return to.x * forward.x + to.y * forward.y;
  };
  // The cells between the head and the edge: up, right, down and left.
  const std::array margins = {head.y, grid.width() - 1 - head.x,
                              grid.height() - 1 - head.y, head.x};
  const auto margin = [&](int quarters) {
    return margins[(heading + quarters) & 3];
  };

  // Each input is written, and kept only if it counts, so that nothing
  // branches.
  std::array<Activation, kPlaneSide * kPlaneSide + kLeavingCells + 8> seen;
  size_t count = 0;
  const auto see = [&](bool counts, int input, float value) {
    seen[count] = {input, value};
    count += counts ? 1 : 0;
  };
  see(true,
      kWindowInputs - 100 + 10 * Shortened(margin(0)) + Shortened(margin(3)),
      2);
  const Point apple = OffsetToApple(position, snake);
  see(apple != Point(),
      InputAt(kNearestApplePlane, right_of(apple), ahead_of(apple)),
      kMostWindowInput);

  const Point tail = grid.PointOf(body.tail());
  int right = right_of({tail.x - head.x, tail.y - head.y});
  int ahead = ahead_of({tail.x - head.x, tail.y - head.y});
  see(true, InputAt(kTailPlane, right, ahead), 2);
  for (int i = 0; i + 1 < body.length(); ++i) {
    const int way =
        (Index(Grid::Toward(body.FromTail(i), body.FromTail(i + 1))) -
         heading) &
        3;
    const bool is_in_sight =
        std::max(std::abs(right), std::abs(ahead)) <= kSight;
    see(is_in_sight, InputAt(way, right, ahead), 1);
    if (i < kLeavingCells) {
      see(is_in_sight, InputAt(kLeavingPlane, right, ahead),
          static_cast<float>(kLeavingCells - i) / kLeavingCells);
    }
    right += kSteps[way].x;
    ahead -= kSteps[way].y;
  }

  const int step_ahead = grid.Neighbor(0, kDirections[heading]);
  const int step_right = grid.Neighbor(0, kDirections[(heading + 1) & 3]);
  const auto reach = [&](int quarters) {
    return std::min(margin(quarters), kSight);
  };
  for (ahead = -reach(2); ahead <= reach(0); ++ahead) {
    const int middle = InputAt(kFreePlane, 0, ahead);
    for (right = -reach(3); right <= reach(1); ++right) {
      see(position.IsEmpty(body.head() + ahead * step_ahead +
                           right * step_right),
          middle + right, 1);
    }
  }
  inputs.assign(seen.begin(), seen.begin() + count);
}

}  // namespace snakepit
