// Everything that can be seen on the board. It holds no generator, so a bot
// that is given one cannot foresee apples.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_POSITION_H_
#define SNAKEPIT_SERVER_SOLO_RULES_POSITION_H_

#include <algorithm>
#include <span>
#include <vector>

#include "server/common/vocabulary.h"
#include "server/solo/rules/grid.h"
#include "server/solo/rules/marks_simd.h"
#include "server/solo/rules/snake.h"

namespace snakepit {

// A copyable value. The mutators keep cells, bodies and counts in agreement,
// but leave it to Game to decide what is legal.
class Position {
 public:
  // An empty board.
  explicit Position(Grid grid);

  const Grid& grid() const { return grid_; }
  // Returns what `cell` holds. The rim reads as wall.
  Tile tile(Cell cell) const {
    const Mark mark = marks_[cell];
    if (mark == kAppleMark) return Tile::kApple;
    if (mark == kWallMark) return Tile::kWall;
    if (mark == kRivalMark) return Tile::kRival;
    return mark < tail_time_ ? Tile::kFree : Tile::kPlayer;
  }

  // Returns whether `cell` is free or has an apple.
  bool IsEmpty(Cell cell) const {
    return (marks_[cell] < tail_time_) | (marks_[cell] == kAppleMark);
  }

  // The living snakes, the player first.
  const std::vector<Snake>& snakes() const { return snakes_; }
  const Snake& player() const { return snakes_[kPlayer]; }
  bool has_rival() const { return snakes_.size() > 1; }

  // Returns the cells that hold apples, oldest first.
  const std::vector<Cell>& apples() const { return apples_; }

  // Cells that are not walls.
  int open_count() const { return open_count_; }
  // Cells with no wall, snake or apple.
  int free_count() const { return free_count_; }
  bool has_walls() const { return open_count_ < grid_.area(); }
  // Returns the walls in row-major order, without the rim.
  std::vector<Point> Walls() const;

  // Returns the free cell that has `rank` free cells before it in row-major
  // order. Requires 0 <= rank < free_count().
  Cell FreeCell(int rank) const {
    return FindFreeCell(marks_, tail_time_, rank);
  }

  // Returns whether `snake` survives the move, if no other snake eats or aims
  // at the same cell.
  bool IsSafe(int snake, Direction direction) const {
    const Cell target = grid_.Neighbor(snakes_[snake].head(), direction);
    const Mark mark = marks_[target];
    // The player's tail leaves its cell, and so does the rival's.
    const bool is_open = (mark <= tail_time_) | (mark == kAppleMark) |
                         (target == snakes_.back().tail());
    return is_open & (target != snakes_[snake].neck());
  }

  // For a caller that steps more games than the cache holds. These ask the CPU
  // to fetch what a step will read. The second reads what the first has
  // fetched, so call it a little later.
  // Unless they are inlined first, GCC drops them as having no effect.
  [[gnu::always_inline]] void PrefetchBoard() const {
    __builtin_prefetch(snakes_.data());
    __builtin_prefetch(&snakes_.front().length_);
    __builtin_prefetch(apples_.data());
    constexpr size_t kMarksInLine = 64 / sizeof(Mark);
    for (size_t i = 0; i < std::min(marks_.size(), 8 * kMarksInLine);
         i += kMarksInLine) {
      __builtin_prefetch(&marks_[i]);
    }
  }
  [[gnu::always_inline]] void PrefetchPlayer() const {
    const Snake& snake = player();
    __builtin_prefetch(&snake.cells_[snake.tail_slot_]);
    __builtin_prefetch(&snake.cells_[snake.tail_slot_ + snake.length_]);
  }

  // Each of these puts something on the board. Its cells must be free.
  void AddWall(Cell cell);
  void AddApple(Cell cell);
  void AddSnake(std::span<const Point> head_first);

  void RemoveRival();
  // Frees the tail's cell, which makes the snake one shorter.
  void LiftTail(int snake);
  // Adds `target` as the new head, which makes the snake one longer. The cell
  // must be free or hold an apple, which is then gone.
  void ExtendHead(int snake, Cell target);

  // Does ExtendHead for the player onto the only apple, and then AddApple at
  // FreeCell(rank).
  void EatAndReplaceApple(int rank);

  struct Glided {
    size_t moves;
    // Those of them that changed direction.
    size_t bends;
  };
  // The hot loop: moves a lone player. It stops before a move that would eat or
  // die, and may stop after as many moves as the board has cells. Requires a
  // length of 3 or more.
  Glided Glide(std::span<const Direction> moves);

 private:
  friend class Bitboard;

  // Sets the clock back if it is late, so that times always fit in a Mark.
  void KeepClockInRange();

  Grid grid_;
  std::vector<Mark> marks_;  // By Cell.
  // The mark of the player's tail. Those of its body count up from there.
  Mark tail_time_ = 1;
  std::vector<Snake> snakes_;
  std::vector<Cell> apples_;
  int open_count_;
  int free_count_;
};

constexpr Tile TileOf(int snake) {
  return snake == kPlayer ? Tile::kPlayer : Tile::kRival;
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_POSITION_H_
