#include "server/game/bitboard.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "server/base/cpu_dispatch.h"

namespace snakepit {
namespace {

// One AVX2 register, or two of SSE2 or NEON. It may sit at any word.
// NOLINTNEXTLINE(modernize-use-using): Clang drops an alias's alignment.
typedef uint64_t Vector __attribute__((vector_size(32), aligned(8), may_alias));
constexpr int kVectorWords = 4;

// Grows `layers` until one holds `goal`, and returns its distance, or -1 when
// the flood stops short. Cells of older layers spread again, but reach nothing
// that is unseen.
SNAKEPIT_VECTORIZED int Spread(std::array<uint64_t*, 3> layers,
                               uint64_t* unseen, int word_count, int stride,
                               Cell goal) {
  const int row_words = stride / 64;
  const int row_bits = stride % 64;
  auto [from, to, spare] = layers;
  for (int distance = 1;; ++distance) {
    Vector any = {};
    for (int word = 0; word < word_count; word += kVectorWords) {
      const auto* const here = from + word;
      const auto at = [here](int offset) -> const Vector& {
        return *reinterpret_cast<const Vector*>(here + offset);
      };
      // Two shifts, because a single one by 64 is undefined.
      const Vector beside =
          at(0) << 1 | at(-1) >> 63 | at(0) >> 1 | at(1) << 63;
      const Vector below = at(-row_words) << row_bits |
                           at(-row_words - 1) >> 1 >> (63 - row_bits);
      const Vector above =
          at(row_words) >> row_bits | at(row_words + 1) << 1 << (63 - row_bits);
      Vector& still_unseen = *reinterpret_cast<Vector*>(unseen + word);
      const Vector reached = (beside | below | above) & still_unseen;
      still_unseen ^= reached;
      *reinterpret_cast<Vector*>(to + word) |= reached;
      any |= reached;
    }
    if (((to[goal >> 6] >> (goal & 63)) & 1) != 0) return distance;
    if ((any[0] | any[1] | any[2] | any[3]) == 0) return -1;
    std::swap(from, to);
    std::swap(to, spare);
  }
}

}  // namespace

Bitboard::Bitboard(const Grid& grid)
    : storage_((grid.size() / 64 + kVectorWords - 1) / kVectorWords *
                   kVectorWords +
               2 * kPadding) {}

void Bitboard::Clear() { std::ranges::fill(storage_, 0); }

int Bitboard::Count() const {
  int count = 0;
  for (const uint64_t word : storage_) count += std::popcount(word);
  return count;
}

void Bitboard::SetToPassable(const Position& position) {
  static_assert(static_cast<int>(Tile::kFree) == 1 &&
                static_cast<int>(Tile::kApple) == 2);
  const std::span<const Tile> tiles = position.tiles();
  auto* const bytes = reinterpret_cast<unsigned char*>(words());
  for (size_t first = 0; first < tiles.size(); first += 8) {
    uint64_t eight = 0;
    std::memcpy(&eight, &tiles[first], sizeof(eight));
    // The product gathers the low bit of each byte into its top byte.
    bytes[first / 8] =
        (((eight | eight >> 1) & 0x0101010101010101) * 0x0102040810204080) >>
        56;
  }
}

Flood::Flood(const Grid& grid)
    : stride_(grid.stride()),
      unseen_(grid),
      layers_{unseen_, unseen_, unseen_} {}

std::optional<int> Flood::Distance(std::span<const Cell> sources,
                                   const Bitboard& open, Cell goal) {
  unseen_ = open;
  unseen_.Add(goal);
  for (Bitboard& layer : layers_) layer.Clear();
  for (const Cell source : sources) {
    layers_[0].Add(source);
    unseen_.Remove(source);
  }
  if (layers_[0].Has(goal)) return 0;
  const int distance =
      Spread({layers_[0].words(), layers_[1].words(), layers_[2].words()},
             unseen_.words(), unseen_.word_count(), stride_, goal);
  if (distance < 0) return std::nullopt;
  return distance;
}

int Flood::Room(Cell source, const Bitboard& open) {
  // No move leads to the corner of the rim, so the flood runs to its end.
  constexpr Cell kUnreachable = 0;
  Distance({&source, 1}, open, kUnreachable);
  return layers_[0].Count() + layers_[1].Count() + layers_[2].Count();
}

}  // namespace snakepit
