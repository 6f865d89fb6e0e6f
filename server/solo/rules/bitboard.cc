#include "server/solo/rules/bitboard.h"

#include <algorithm>
#include <bit>

#include "server/base/cpu_dispatch.h"
#include "server/solo/rules/flood_simd.h"

namespace snakepit {

Bitboard::Bitboard(const Grid& grid)
    : storage_((grid.size() / 64 + kWordsInBlock - 1) / kWordsInBlock *
                   kWordsInBlock +
               2 * kPadding) {}

void Bitboard::Clear() { std::ranges::fill(storage_, 0); }

int Bitboard::Count() const {
  return CountSetBits(std::span(words(), word_count()));
}

// The cells, less the pairs of neighbours, plus the squares of four. Summed
// cell by cell, only two patterns of those above and to the left of a cell
// remain.
SNAKEPIT_VECTORIZED int Bitboard::EulerNumber(const Grid& grid) const {
  int number = 0;
  for (int i = 0; i < grid.size() / 64; ++i) {
    const auto cells_before = [&](unsigned distance) {
      const uint64_t* const word = words() + i - distance / 64;
      return word[0] << distance % 64 | word[-1] >> 1 >> (63 - distance % 64);
    };
    const uint64_t left = cells_before(1);
    const uint64_t above = cells_before(grid.stride());
    const uint64_t diagonal = cells_before(grid.stride() + 1);
    number += std::popcount(words()[i] & ~left & ~above) -
              std::popcount(words()[i] & left & above & ~diagonal);
  }
  return number;
}

bool Bitboard::Includes(const Bitboard& other, const Grid& grid) const {
  uint64_t missing = 0;
  for (int i = 0; i < grid.size() / 64; ++i)
    missing |= other.words()[i] & ~words()[i];
  return missing == 0;
}

void Bitboard::SetToPassable(const Position& position) {
  FindPassableCells(position.marks_, position.tail_time_, words());
}

Flood::Flood(const Grid& grid)
    : stride_(grid.stride()),
      unseen_(grid),
      layers_{unseen_, unseen_, unseen_} {}

int Flood::Spread(std::span<const Cell> sources, const Bitboard& open,
                  Cell goal) {
  return SpreadFlood(
      {.word_count = open.word_count(),
       .stride = stride_,
       .open = open.words(),
       .unseen = unseen_.words(),
       .layers = {layers_[0].words(), layers_[1].words(), layers_[2].words()}},
      sources, goal);
}

int Flood::Room(Cell source, const Bitboard& open) {
  // No move leads to the corner of the rim, so the flood runs to its end.
  constexpr Cell kUnreachable = 0;
  Spread({&source, 1}, open, kUnreachable);
  return layers_[0].Count() + layers_[1].Count() + layers_[2].Count();
}

}  // namespace snakepit
