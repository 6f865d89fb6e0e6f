#include "server/game/position.h"

#include <algorithm>

namespace snakepit {
namespace {

// A snake and one glide together span at most 2 * 128 * 128 ticks. So a clock
// that is set back at this time never comes to kAppleMark.
constexpr Mark kLateTailTime = 30000;

}  // namespace

Position::Position(Grid grid)
    : grid_(grid),
      marks_(grid.size(), kWallMark),
      open_count_(grid.area()),
      free_count_(grid.area()) {
  for (int y = 0; y < grid.height(); ++y) {
    std::fill_n(&marks_[grid.CellAt({0, y})], grid.width(), kFreeMark);
  }
}

std::vector<Point> Position::Walls() const {
  std::vector<Point> walls;
  if (!has_walls()) return walls;
  for (int y = 0; y < grid_.height(); ++y) {
    for (int x = 0; x < grid_.width(); ++x) {
      if (tile(grid_.CellAt({x, y})) == Tile::kWall) walls.push_back({x, y});
    }
  }
  return walls;
}

void Position::AddWall(Cell cell) {
  marks_[cell] = kWallMark;
  --open_count_;
  --free_count_;
}

void Position::AddApple(Cell cell) {
  marks_[cell] = kAppleMark;
  apples_.push_back(cell);
  --free_count_;
}

void Position::AddSnake(std::span<const Point> head_first) {
  const int snake = static_cast<int>(snakes_.size());
  snakes_.push_back(Snake(grid_.area()));
  for (size_t i = head_first.size(); i-- > 0;)
    ExtendHead(snake, grid_.CellAt(head_first[i]));
}

void Position::RemoveRival() {
  while (snakes_[kRival].length() > 0) LiftTail(kRival);
  snakes_.pop_back();
}

void Position::LiftTail(int snake) {
  if (snake == kPlayer) {
    ++tail_time_;
    KeepClockInRange();
  } else {
    marks_[snakes_[snake].tail()] = kFreeMark;
  }
  snakes_[snake].PopTail();
  ++free_count_;
}

void Position::ExtendHead(int snake, Cell target) {
  if (marks_[target] == kAppleMark) {
    apples_.erase(std::ranges::find(apples_, target));
  } else {
    --free_count_;
  }
  marks_[target] =
      snake == kPlayer ? tail_time_ + player().length() : kRivalMark;
  snakes_[snake].PushHead(target);
}

// Inlined into its caller, the loop would run out of registers.
[[gnu::noinline]] size_t Position::Glide(std::span<const Direction> moves) {
  Snake& snake = snakes_[kPlayer];
  const size_t count = std::min(moves.size(), snake.MakeRoom(moves.size()));
  // Locals, so that the compiler keeps them in registers across the stores.
  Mark* const marks = marks_.data();
  uint16_t* const heads = &snake.cells_[snake.tail_slot_] + snake.length_;
  const ptrdiff_t stride = grid_.stride();
  const std::array<ptrdiff_t, 4> offsets = {-stride, 1, stride, -1};
  const Mark length = snake.length_;
  ptrdiff_t head = snake.head();
  size_t played = 0;
  Mark tail_time = tail_time_;
  for (; played < count; ++played, ++tail_time) {
    head += offsets[Index(moves[played])];
    // The tail's own cell will do, since the tail leaves it.
    if (marks[head] > tail_time) [[unlikely]]
      break;
    marks[head] = tail_time + length;
    heads[played] = head;
  }
  snake.tail_slot_ += played;
  tail_time_ += played;
  KeepClockInRange();
  return played;
}

void Position::KeepClockInRange() {
  if (tail_time_ < kLateTailTime) [[likely]]
    return;
  const Mark ticks = tail_time_ - 1;
  for (Mark& mark : marks_) {
    if (mark < kAppleMark) mark -= std::min(mark, ticks);
  }
  tail_time_ -= ticks;
}

}  // namespace snakepit
