// The geometry of a battle's board, whose edges may join.

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_BOARD_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_BOARD_H_

#include <algorithm>
#include <array>
#include <cstdlib>

#include "server/common/vocabulary.h"

namespace snakepit::battle {

inline constexpr int kMaxSide = 25;
inline constexpr int kMaxArea = kMaxSide * kMaxSide;

// Numbers the cells from 0 to area() - 1, in row-major order.
class Board {
 public:
  Board(int width, int height, bool is_wrapped)
      : width_(width), height_(height), is_wrapped_(is_wrapped) {}

  int width() const { return width_; }
  int height() const { return height_; }
  int area() const { return width_ * height_; }
  bool is_wrapped() const { return is_wrapped_; }

  bool Contains(Point point) const {
    return static_cast<unsigned>(point.x) < static_cast<unsigned>(width_) &&
           static_cast<unsigned>(point.y) < static_cast<unsigned>(height_);
  }
  // The point must be on the board.
  Cell CellAt(Point point) const { return point.y * width_ + point.x; }
  Point PointOf(Cell cell) const { return {cell % width_, cell / width_}; }

  // Returns the next point in a direction, as if the board had no edges.
  static Point Beside(Point from, Direction direction) {
    static constexpr std::array<Point, 4> kSteps = {
        {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    const Point step = kSteps[Index(direction)];
    return {from.x + step.x, from.y + step.y};
  }

  // Returns where a move leads. That is off the board at an edge, unless the
  // edges join.
  Point Neighbor(Point from, Direction direction) const {
    const Point to = Beside(from, direction);
    if (!is_wrapped_ || Contains(to)) return to;
    return {(to.x + width_) % width_, (to.y + height_) % height_};
  }

  // Returns the fewest moves between two cells of an empty board.
  int MovesApart(Point a, Point b) const {
    const int across = std::abs(a.x - b.x);
    const int down = std::abs(a.y - b.y);
    if (!is_wrapped_) return across + down;
    return std::min(across, width_ - across) + std::min(down, height_ - down);
  }

 private:
  int width_;
  int height_;
  bool is_wrapped_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_BOARD_H_
