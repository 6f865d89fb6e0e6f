// The body of one snake.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_SNAKE_H_
#define SNAKEPIT_SERVER_SOLO_RULES_SNAKE_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "server/common/vocabulary.h"
#include "server/solo/rules/grid.h"

namespace snakepit {

// The cells lie side by side in a buffer of twice the board's area, and creep
// along it as the snake moves. At its end they are copied back to the start, so
// unlike a ring buffer it needs no wrapping on each step. Only Position changes
// a snake.
class Snake {
 public:
  int length() const { return length_; }
  Cell head() const { return FromHead(0); }
  Cell neck() const { return FromHead(1); }
  Cell tail() const { return FromTail(0); }
  Direction heading() const { return Grid::Toward(neck(), head()); }

  // These return the cell that is `index` places from the tail or the head.
  // Both require 0 <= index < length().
  Cell FromTail(int index) const { return cells_[tail_slot_ + index]; }
  Cell FromHead(int index) const { return FromTail(length_ - 1 - index); }

 private:
  friend class Position;

  explicit Snake(int area) : cells_(size_t{2} * area) {}

  size_t capacity() const { return cells_.size(); }

  // Moves the body back to the buffer's start if fewer than `wanted` slots
  // follow the head. Returns how many follow it then: at least `wanted` or the
  // board's area, whichever is less.
  size_t MakeRoom(size_t wanted) {
    if (tail_slot_ > 0 && tail_slot_ + length_ + wanted > capacity()) {
      std::copy_n(&cells_[tail_slot_], length_, cells_.begin());
      tail_slot_ = 0;
    }
    return capacity() - tail_slot_ - length_;
  }

  void PushHead(Cell cell) {
    MakeRoom(1);
    cells_[tail_slot_ + length_++] = cell;
  }
  void PopTail() {
    ++tail_slot_;
    --length_;
  }

  std::vector<uint16_t> cells_;
  size_t tail_slot_ = 0;
  int length_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_SNAKE_H_
