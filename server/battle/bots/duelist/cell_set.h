// Sets of a battle's cells, with each row of the board in one lane of a vector.
// The vectors have 16 bytes, which every x86-64 and Arm64 CPU can work on.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_CELL_SET_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_CELL_SET_H_

#include <bit>
#include <cstdint>

#include "server/battle/rules/board.h"

namespace snakepit::battle::duelist {

// Numbers the cells so that any board's coordinates are a shift and a mask.
using Square = uint16_t;
inline constexpr int kSquareCount = 32 * kMaxSide;
constexpr Square SquareAt(Point point) { return point.y * 32 + point.x; }
constexpr Point PointOf(Square square) { return {square % 32, square / 32}; }

// The rows are dealt out among the vectors in turn, so that all but one vector
// lie right above the next.
template <typename Row, int kVectors>
class CellSet {
 public:
  static constexpr int kLanes = 16 / sizeof(Row);
  // Returns whether it can hold the cells of a board.
  static bool Fits(const Board& board) {
    return board.width() <= 8 * int{sizeof(Row)} &&
           board.height() <= kLanes * kVectors;
  }

  Row row(int y) const { return vectors_[y % kVectors][y / kVectors]; }
  bool Has(Square square) const {
    return (row(square / 32U) >> square % 32U & 1) != 0;
  }
  // Slow. To unite with a set of one cell is quicker.
  void Add(Point point) {
    vectors_[point.y % kVectors][point.y / kVectors] |= 1U << point.x;
  }

  bool IsEmpty() const {
    Vector any = {};
    for (const Vector vector : vectors_) any |= vector;
    const auto words = std::bit_cast<Words>(any);
    return (words[0] | words[1]) == 0;
  }
  int Count() const {
    int count = 0;
    for (const Vector vector : vectors_) {
      const auto words = std::bit_cast<Words>(vector);
      count += std::popcount(words[0]) + std::popcount(words[1]);
    }
    return count;
  }

  CellSet operator|(const CellSet& other) const {
    return Make([&](int i) { return vectors_[i] | other.vectors_[i]; });
  }
  CellSet operator&(const CellSet& other) const {
    return Make([&](int i) { return vectors_[i] & other.vectors_[i]; });
  }
  CellSet operator-(const CellSet& other) const {
    return Make([&](int i) { return vectors_[i] & ~other.vectors_[i]; });
  }
  void operator|=(const CellSet& other) { *this = *this | other; }
  void operator-=(const CellSet& other) { *this = *this - other; }

  // These move every cell, perhaps off the board.
  CellSet Left(int columns = 1) const {
    return Make([&](int i) { return vectors_[i] >> columns; });
  }
  CellSet Right(int columns = 1) const {
    return Make([&](int i) { return vectors_[i] << columns; });
  }
  CellSet Up() const {
    return Make([&](int i) {
      return i + 1 < kVectors ? vectors_[i + 1]
                              : Window<1>(vectors_[0], Vector{});
    });
  }
  CellSet Down() const {
    return Make([&](int i) {
      return i > 0 ? vectors_[i - 1]
                   : Window<kLanes - 1>(Vector{}, vectors_[kVectors - 1]);
    });
  }
  // Returns the set in which every row is like row `y` of this one.
  CellSet RowEverywhere(int y) const {
    return Make([&](int) { return Vector{} + row(y); });
  }

 private:
  using Vector [[gnu::vector_size(16)]] = Row;
  using Words [[gnu::vector_size(16)]] = uint64_t;

  template <typename VectorAt>
  static CellSet Make(VectorAt vector_at) {
    CellSet set;
    for (int i = 0; i < kVectors; ++i) set.vectors_[i] = vector_at(i);
    return set;
  }

  // Returns one vector's worth of the lanes of both, from number `kAt` on.
  template <int kAt>
  static Vector Window(Vector low, Vector high) {
    if constexpr (kLanes == 4) {
      return __builtin_shufflevector(low, high, kAt, kAt + 1, kAt + 2, kAt + 3);
    } else {
      return __builtin_shufflevector(low, high, kAt, kAt + 1, kAt + 2, kAt + 3,
                                     kAt + 4, kAt + 5, kAt + 6, kAt + 7);
    }
  }

  Vector vectors_[kVectors] = {};
};

using SmallSet = CellSet<uint16_t, 2>;  // Up to 16x16.
using LargeSet = CellSet<uint32_t, 7>;

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_CELL_SET_H_
