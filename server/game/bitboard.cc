#include "server/game/bitboard.h"

#include <algorithm>

#include "server/game/flood_simd.h"

namespace snakepit {

Bitboard::Bitboard(const Grid& grid)
    : storage_((grid.size() / 64 + kWordsInBlock - 1) / kWordsInBlock *
                   kWordsInBlock +
               2 * kPadding) {}

void Bitboard::Clear() { std::ranges::fill(storage_, 0); }

int Bitboard::Count() const {
  return CountSetBits(std::span(words(), word_count()));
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
