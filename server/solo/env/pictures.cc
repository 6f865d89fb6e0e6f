#include "server/solo/env/pictures.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace snakepit {
namespace {

constexpr uint8_t kFull = 255;
constexpr uint8_t kHalf = 128;

enum ImagePlane : uint8_t {
  kBlockedPlane,
  kApplePlane,
  kHeadPlane,
  kTimePlane,
  kRivalHeadPlane,
  kImagePlanes
};

constexpr int kLocalPlanes = 2;
constexpr int kReach = 5;
constexpr int kWindowSide = 2 * kReach + 1;
constexpr int kWindowArea = kWindowSide * kWindowSide;

// Maps the board to a window, in whose middle the head points up.
class Window {
 public:
  Window(Point head, Direction heading)
      : head_(head), ahead_(kAhead[Index(heading)]) {}

  // The result may lie outside the window.
  Point PlaceOf(Point point) const {
    const int dx = point.x - head_.x;
    const int dy = point.y - head_.y;
    return {kReach - dx * ahead_.y + dy * ahead_.x,
            kReach - dx * ahead_.x - dy * ahead_.y};
  }

  static bool Holds(Point place) {
    return std::max<unsigned>(place.x, place.y) < kWindowSide;
  }
  static Point Clamp(Point place) {
    return {std::clamp(place.x, 0, kWindowSide - 1),
            std::clamp(place.y, 0, kWindowSide - 1)};
  }
  static int IndexOf(Point place) { return place.y * kWindowSide + place.x; }

 private:
  static constexpr std::array<Point, 4> kAhead = {
      {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

  Point head_;
  Point ahead_;
};

// Paints as wall all that lies beyond the board's edges.
void PaintRim(const Window& window, const Grid& grid,
              std::span<uint8_t> picture) {
  const Point one = Window::Clamp(window.PlaceOf({0, 0}));
  const Point other =
      Window::Clamp(window.PlaceOf({grid.width() - 1, grid.height() - 1}));
  const auto [left, right] = std::minmax(one.x, other.x);
  const auto [top, bottom] = std::minmax(one.y, other.y);
  // Rows of one vector each are quickest. A row's spare bytes are overwritten
  // by the next row, and the last row's are 0.
  constexpr uint8_t kRowBytes = 16;
  std::array<std::array<uint8_t, kRowBytes>, 2> rows;
  const auto first = static_cast<uint8_t>(left);
  const auto span = static_cast<uint8_t>(right - left);
  for (uint8_t x = 0; x < kRowBytes; ++x) {
    rows[0][x] = x < kWindowSide ? kFull : 0;
    rows[1][x] = static_cast<uint8_t>(x - first) > span ? rows[0][x] : 0;
  }
  for (int y = 0; y < kWindowSide; ++y) {
    const bool is_on_board = (y >= top) & (y <= bottom);
    std::memcpy(&picture[y * kWindowSide], rows[is_on_board].data(), kRowBytes);
  }
}

}  // namespace

Painter::Painter(Vision vision, const Grid& grid)
    : vision_(vision), points_(grid.size()) {
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x)
      points_[grid.CellAt({x, y})] = {x, y};
  }
}

std::vector<int> Painter::Shape(Vision vision, const Grid& grid) {
  if (vision == Vision::kLocal) return {kLocalPlanes, kWindowSide, kWindowSide};
  return {kImagePlanes, grid.height(), grid.width()};
}

void Painter::Paint(const Position& position,
                    std::span<uint8_t> picture) const {
  if (vision_ == Vision::kLocal) {
    PaintLocal(position, picture);
  } else {
    PaintImage(position, picture);
  }
}

void Painter::PaintImage(const Position& position,
                         std::span<uint8_t> picture) const {
  const Grid& grid = position.grid();
  const auto at = [&](ImagePlane plane, Point point) -> uint8_t& {
    return picture[plane * grid.area() + point.y * grid.width() + point.x];
  };
  for (const Point wall : position.Walls())
    at(kBlockedPlane, wall) = at(kTimePlane, wall) = kFull;
  for (const Cell apple : position.apples())
    at(kApplePlane, points_[apple]) = kFull;
  ImagePlane head_plane = kHeadPlane;
  for (const Snake& snake : position.snakes()) {
    for (int i = 0; i < snake.length(); ++i) {
      const Point point = points_[snake.FromTail(i)];
      at(kBlockedPlane, point) = kFull;
      at(kTimePlane, point) = std::min(i + 1, kFull - 1);
    }
    at(head_plane, points_[snake.head()]) = kFull;
    at(head_plane, points_[snake.neck()]) = kHalf;
    head_plane = kRivalHeadPlane;
  }
}

void Painter::PaintLocal(const Position& position,
                         std::span<uint8_t> picture) const {
  const Grid& grid = position.grid();
  const Point head = points_[position.player().head()];
  const Window window(head, position.player().heading());
  PaintRim(window, grid, picture);
  if (position.has_walls()) {
    for (int y = head.y - kReach; y <= head.y + kReach; ++y) {
      for (int x = head.x - kReach; x <= head.x + kReach; ++x) {
        if (grid.Contains({x, y}) &&
            position.tile(grid.CellAt({x, y})) == Tile::kWall) {
          picture[Window::IndexOf(window.PlaceOf({x, y}))] = kFull;
        }
      }
    }
  }
  for (const Snake& snake : position.snakes()) {
    for (int i = 0, length = snake.length(); i < length; ++i) {
      const Point place = window.PlaceOf(points_[snake.FromTail(i)]);
      if (Window::Holds(place))
        picture[Window::IndexOf(place)] = std::min(kHalf + i + 1, kFull - 1);
    }
  }
  for (const Cell apple : position.apples()) {
    const Point place = window.PlaceOf(points_[apple]);
    uint8_t& mark =
        picture[kWindowArea + Window::IndexOf(Window::Clamp(place))];
    mark = std::max(mark, Window::Holds(place) ? kFull : kHalf);
  }
}

}  // namespace snakepit
