// The geometry of a board.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_GRID_H_
#define SNAKEPIT_SERVER_SOLO_RULES_GRID_H_

#include <array>

#include "server/common/vocabulary.h"

namespace snakepit {

// Numbers the cells of a board and of a rim around it, so that a move is one
// addition and needs no bounds check. One rim column serves both sides.
class Grid {
 public:
  Grid(int width, int height)
      : width_(width),
        height_(height),
        offsets_{-(width + 1), 1, width + 1, -1} {}

  int width() const { return width_; }
  int height() const { return height_; }
  int area() const { return width_ * height_; }
  // Returns the difference between a cell's number and that of the cell below.
  int stride() const { return width_ + 1; }

  // The length of an array indexed by Cell. A multiple of 64, so that such an
  // array can be read in whole words.
  int size() const { return ((height_ + 2) * stride() / 64 + 1) * 64; }

  bool Contains(Point point) const {
    return point.x >= 0 && point.x < width_ && point.y >= 0 &&
           point.y < height_;
  }
  Cell CellAt(Point point) const {
    return (point.y + 1) * stride() + point.x + 1;
  }
  Point PointOf(Cell cell) const {
    return {(cell - 1) % stride(), (cell - 1) / stride() - 1};
  }

  Cell Neighbor(Cell cell, Direction direction) const {
    return cell + offsets_[Index(direction)];
  }

  // Returns the move that leads from one cell to the other. They must be
  // neighbours.
  static Direction Toward(Cell from, Cell to) {
    // Without branches, which a wandering snake would mispredict.
    const int is_sideways = (to == from + 1) | (to == from - 1);
    return static_cast<Direction>(is_sideways | ((to > from) ^ is_sideways)
                                                    << 1);
  }

 private:
  int width_;
  int height_;
  std::array<int, 4> offsets_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_GRID_H_
