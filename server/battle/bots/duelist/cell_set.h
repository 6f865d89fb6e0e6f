// Sets of a battle's cells, at a bit each, and their neighbours.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_CELL_SET_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_CELL_SET_H_

#include <bit>
#include <bitset>
#include <cstdint>

#include "server/battle/rules/board.h"

namespace snakepit::battle::duelist {

// The usual 11x11 fits in two registers, which is several times quicker.
using SmallSet = __uint128_t;
inline constexpr int kSmallSetCells = 128;
using LargeSet = std::bitset<kMaxArea>;

inline void Add(SmallSet& set, Cell cell) { set |= SmallSet{1} << cell; }
inline void Add(LargeSet& set, Cell cell) { set[cell] = true; }

inline int Count(SmallSet set) {
  return std::popcount(static_cast<uint64_t>(set)) +
         std::popcount(static_cast<uint64_t>(set >> 64));
}
inline int Count(const LargeSet& set) { return static_cast<int>(set.count()); }

// The shape of one board, in sets of either size.
template <typename Set>
class Shape {
 public:
  explicit Shape(const Board& board) : board_(board) {
    for (Cell cell = 0; cell < board.area(); ++cell) {
      Add(all_, cell);
      if (cell % board.width() == 0) Add(left_edge_, cell);
      if ((cell + 1) % board.width() == 0) Add(right_edge_, cell);
    }
  }

  const Set& all() const { return all_; }

  // Returns the cells one move away. It may hold bits beyond the board.
  Set Neighbors(const Set& cells) const {
    // The mask changes nothing, but tells the compiler that a shift is short.
    const int row = board_.width() & 31;
    Set neighbors = (cells & ~right_edge_) << 1 | (cells & ~left_edge_) >> 1 |
                    cells << row | cells >> row;
    if (board_.is_wrapped()) {
      const int last_row = board_.area() - row;
      neighbors |= (cells & left_edge_) << (row - 1) |
                   (cells & right_edge_) >> (row - 1) | cells << last_row |
                   cells >> last_row;
    }
    return neighbors;
  }

 private:
  Board board_;
  Set all_ = {};
  Set left_edge_ = {};
  Set right_edge_ = {};
};

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_CELL_SET_H_
