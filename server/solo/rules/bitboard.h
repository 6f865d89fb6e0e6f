// Sets of cells at a bit each, and flood fills that move many cells at once.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_BITBOARD_H_
#define SNAKEPIT_SERVER_SOLO_RULES_BITBOARD_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/solo/rules/grid.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// Assigning between boards of one grid does not allocate.
class Bitboard {
 public:
  explicit Bitboard(const Grid& grid);

  bool Has(Cell cell) const {
    return ((words()[cell >> 6] >> (cell & 63)) & 1) != 0;
  }
  void Add(Cell cell) { words()[cell >> 6] |= uint64_t{1} << (cell & 63); }
  void Remove(Cell cell) {
    words()[cell >> 6] &= ~(uint64_t{1} << (cell & 63));
  }
  void Clear();
  int Count() const;

  // Returns the number of the set's connected parts, less the number of holes
  // in them. It takes one pass, where a flood takes many.
  int EulerNumber(const Grid& grid) const;
  // Returns whether the set holds every cell of another, of the same grid.
  bool Includes(const Bitboard& other, const Grid& grid) const;

  // Replaces the set with the cells that hold no wall and no snake.
  void SetToPassable(const Position& position);

 private:
  friend class Flood;

  // Empty words on both sides let a flood read a row up or down unchecked.
  static constexpr int kPadding = 4;

  uint64_t* words() { return &storage_[kPadding]; }
  const uint64_t* words() const { return &storage_[kPadding]; }
  int word_count() const {
    return static_cast<int>(storage_.size()) - 2 * kPadding;
  }

  std::vector<uint64_t> storage_;
};

// Breadth-first search, one whole layer at a time. Reusable; allocates only
// when constructed.
class Flood {
 public:
  explicit Flood(const Grid& grid);

  // Spreads from `sources` through `open`, and returns the number of moves
  // from `goal` to the nearest source, or nothing if there is no way. Neither
  // the sources nor the goal need be open.
  std::optional<int> Distance(std::span<const Cell> sources,
                              const Bitboard& open, Cell goal) {
    const int distance = Spread(sources, open, goal);
    return distance < 0 ? std::nullopt : std::optional(distance);
  }

  // Returns whether `cell` is nearer than `distance` to the sources of the last
  // call of Distance. It must be a neighbour of a cell at that distance.
  bool IsNearer(Cell cell, int distance) const {
    return layers_[(distance + 2) % 3].Has(cell);
  }

  // Returns the number of cells that can be reached from `source` through
  // `open`, itself included.
  int Room(Cell source, const Bitboard& open);

  // Returns whether the last flood reached `cell`.
  bool Reached(Cell cell) const {
    const int word = cell >> 6;
    const uint64_t reached = layers_[0].words()[word] |
                             layers_[1].words()[word] |
                             layers_[2].words()[word];
    return (reached >> (cell & 63) & 1) != 0;
  }
  // Returns whether it reached a neighbour of `cell`.
  bool Borders(Cell cell) const {
    // All four are looked at, which is quicker than branching on each.
    bool borders = false;
    for (const int offset : {-stride_, -1, 1, stride_})
      borders |= Reached(cell + offset);
    return borders;
  }

 private:
  // As Distance, but returns -1 if there is no way.
  int Spread(std::span<const Cell> sources, const Bitboard& open, Cell goal);

  int stride_;
  Bitboard unseen_;
  // Cells by distance modulo 3, which is enough to tell neighbours apart.
  std::array<Bitboard, 3> layers_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_BITBOARD_H_
