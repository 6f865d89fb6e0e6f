#include "server/solo/rules/position.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

namespace snakepit {
namespace {

// A snake and one glide together span at most 2 * 128 * 128 ticks. So a clock
// that is set back at this time never comes to kAppleMark.
constexpr Mark kLateTailTime = 30000;

// A "dash" is this many equal moves along a row. Their cells lie side by side,
// so one vector checks and marks them all.
constexpr int kDash = 8;
using DashMarks = Mark __attribute__((vector_size(kDash * sizeof(Mark))));

bool IsDash(const Direction* moves) {
  uint64_t bytes = 0;
  std::memcpy(&bytes, moves, kDash);
  // Left and right are the odd directions.
  return bytes == std::rotr(bytes, 8) && (bytes & 1) != 0;
}

// Marks the cells of a dash from `head`, and writes them to `heads`. Returns
// false, and does neither, unless each is free by the time that it is entered.
bool Dash(Direction move, Cell head, Mark tail_time, Mark length, Mark* marks,
          uint16_t* heads) {
  static constexpr std::array kDelays = {DashMarks{0, 1, 2, 3, 4, 5, 6, 7},
                                         DashMarks{7, 6, 5, 4, 3, 2, 1, 0}};
  const bool is_left = move == Direction::kLeft;
  const DashMarks delays = kDelays[is_left ? 1 : 0];
  const Cell leftmost = is_left ? head - kDash : head + 1;
  DashMarks row;
  std::memcpy(&row, marks + leftmost, sizeof(row));
  using Halves = uint64_t __attribute__((vector_size(sizeof(DashMarks))));
  const auto blocked = reinterpret_cast<Halves>(row > tail_time + delays);
  if ((blocked[0] | blocked[1]) != 0) return false;
  row = tail_time + delays + length;
  std::memcpy(marks + leftmost, &row, sizeof(row));
  const DashMarks cells = static_cast<Mark>(leftmost) + delays;
  std::memcpy(heads, &cells, sizeof(cells));
  return true;
}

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
  assert(tile(cell) == Tile::kFree);
  marks_[cell] = kWallMark;
  --open_count_;
  --free_count_;
}

void Position::AddApple(Cell cell) {
  assert(tile(cell) == Tile::kFree);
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
  assert(snakes_[snake].length() > 0);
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
  assert(tile(target) == Tile::kFree || tile(target) == Tile::kApple);
  if (marks_[target] == kAppleMark) {
    apples_.erase(std::ranges::find(apples_, target));
  } else {
    --free_count_;
  }
  marks_[target] =
      snake == kPlayer ? tail_time_ + player().length() : kRivalMark;
  snakes_[snake].PushHead(target);
}

void Position::EatAndReplaceApple(int rank) {
  assert(apples_.size() == 1 && rank < free_count_);
  // The old apple's cell is not free before or after. Scanning first saves
  // waiting for the store to it.
  const Cell eaten = std::exchange(apples_.front(), FreeCell(rank));
  marks_[apples_.front()] = kAppleMark;
  marks_[eaten] = tail_time_ + player().length();
  snakes_[kPlayer].PushHead(eaten);
  --free_count_;
}

// Inlined into its caller, the loop would run out of registers.
[[gnu::noinline]] Position::Glided Position::Glide(
    std::span<const Direction> moves) {
  assert(!has_rival() && player().length() >= 3);
  Snake& snake = snakes_[kPlayer];
  const size_t count = std::min(moves.size(), snake.MakeRoom(moves.size()));
  // Locals, so that the compiler keeps them in registers across the stores.
  Mark* const marks = marks_.data();
  uint16_t* const heads = &snake.cells_[snake.tail_slot_] + snake.length_;
  const ptrdiff_t stride = grid_.stride();
  const std::array<ptrdiff_t, 4> offsets = {-stride, 1, stride, -1};
  const Mark length = snake.length_;
  ptrdiff_t head = snake.head();
  ptrdiff_t last_offset = head - snake.neck();
  size_t played = 0;
  size_t bends = 0;
  Mark tail_time = tail_time_;
  // On a narrow board, a dash could read past the rim.
  const size_t dash_end =
      stride > kDash && count >= kDash ? count - kDash + 1 : 0;
  const auto step = [&] {
    const ptrdiff_t offset = offsets[Index(moves[played])];
    head += offset;
    // The tail's own cell will do, since the tail leaves it.
    if (marks[head] > tail_time) [[unlikely]]
      return false;
    marks[head] = tail_time++ + length;
    heads[played++] = head;
    bends += std::exchange(last_offset, offset) != offset ? 1 : 0;
    return true;
  };
  bool is_free = true;
  while (is_free && played < dash_end) {
    if (IsDash(&moves[played]) &&
        Dash(moves[played], head, tail_time, length, marks, heads + played)) {
      const ptrdiff_t offset = offsets[Index(moves[played])];
      bends += std::exchange(last_offset, offset) != offset ? 1 : 0;
      head += offset * kDash;
      played += kDash;
      tail_time += kDash;
    } else {
      is_free = step();
    }
  }
  while (is_free && played < count) is_free = step();
  snake.tail_slot_ += played;
  tail_time_ += played;
  KeepClockInRange();
  return {played, bends};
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
