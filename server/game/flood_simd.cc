#include "server/game/flood_simd.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "server/base/cpu_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/game/flood_simd.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snakepit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<uint64_t, kWordsInBlock> kWords;
constexpr int kLanes = hn::MaxLanes(kWords);
constexpr int kVectorsInBlock = kWordsInBlock / kLanes;

using Vector = hn::Vec<decltype(kWords)>;

HWY_INLINE bool IsEmpty(Vector cells) {
  return hn::AllTrue(kWords, hn::Eq(cells, hn::Zero(kWords)));
}

// Returns the part of a board that starts at `first_word`, if the board holds
// nothing but `cell`.
HWY_INLINE Vector OnlyCell(Cell cell, int first_word) {
  return hn::IfThenElseZero(
      hn::Eq(hn::Iota(kWords, first_word), hn::Set(kWords, cell / 64)),
      hn::Set(kWords, uint64_t{1} << (cell % 64)));
}

// Returns `words` with each moved `places` lanes up, round the end.
HWY_INLINE Vector Rotate(Vector words, int places) {
  const auto from =
      hn::And(hn::Iota(kWords, kLanes - places), hn::Set(kWords, kLanes - 1));
  return hn::TableLookupLanes(words, hn::IndicesFromVec(kWords, from));
}

// Returns the neighbours of the cells in vector `index` of a block and beside
// it. No cell can wrap round the block's ends, since those are rim.
HWY_INLINE Vector Neighbors(const Vector* block, int index, int stride) {
  const Vector here = block[index];
  // In each lane, the word before that of `here`, and the word after it.
  Vector before = Rotate(here, 1);
  Vector after = Rotate(here, -1);
  if (kVectorsInBlock > 1) {
    const int previous = (index + kVectorsInBlock - 1) % kVectorsInBlock;
    const int next = (index + 1) % kVectorsInBlock;
    before = hn::IfThenElse(hn::FirstN(kWords, 1), Rotate(block[previous], 1),
                            before);
    after = hn::IfThenElse(hn::FirstN(kWords, kLanes - 1), after,
                           Rotate(block[next], -1));
  }
  const Vector row = hn::Set(kWords, stride);
  const Vector rest = hn::Set(kWords, 64 - stride);
  const Vector within = hn::ShiftLeft<1>(here) | hn::ShiftRight<1>(here) |
                        here << row | here >> row;
  return (within | hn::ShiftRight<63>(before) | before >> rest) |
         (hn::ShiftLeft<63>(after) | after << rest);
}

// For a board of one block, with rows shorter than a word. All stays in
// registers, which is several times quicker than going through memory.
int SpreadInRegisters(const FloodBoards& boards, std::span<const Cell> sources,
                      Cell goal) {
  Vector goals[kVectorsInBlock];
  Vector unseen[kVectorsInBlock];
  Vector front[kVectorsInBlock];
  // The first is the layer of the front, and the second takes the next front.
  Vector layers[3][kVectorsInBlock];
  for (int i = 0; i < kVectorsInBlock; ++i) {
    goals[i] = OnlyCell(goal, i * kLanes);
    front[i] = layers[1][i] = layers[2][i] = hn::Zero(kWords);
    for (const Cell source : sources) front[i] |= OnlyCell(source, i * kLanes);
    layers[0][i] = front[i];
    unseen[i] = hn::AndNot(
        front[i], hn::LoadU(kWords, boards.open + i * kLanes) | goals[i]);
  }
  int distance = 0;
  Vector at_goal;
  for (;; ++distance) {
    Vector anywhere = at_goal = hn::Zero(kWords);
    for (int i = 0; i < kVectorsInBlock; ++i) {
      anywhere |= front[i];
      at_goal |= front[i] & goals[i];
    }
    if (!IsEmpty(at_goal) || IsEmpty(anywhere)) break;
    Vector reached[kVectorsInBlock];
    for (int i = 0; i < kVectorsInBlock; ++i)
      reached[i] = Neighbors(front, i, boards.stride) & unseen[i];
    for (int i = 0; i < kVectorsInBlock; ++i) {
      front[i] = reached[i];
      unseen[i] ^= reached[i];
      const Vector grown = layers[1][i] | reached[i];
      layers[1][i] = layers[2][i];
      layers[2][i] = layers[0][i];
      layers[0][i] = grown;
    }
  }
  for (int layer = 0; layer < 3; ++layer) {
    uint64_t* const words = boards.layers[(distance + layer) % 3];
    for (int i = 0; i < kVectorsInBlock; ++i)
      hn::StoreU(layers[layer][i], kWords, words + i * kLanes);
  }
  return IsEmpty(at_goal) ? -1 : distance;
}

// Returns the neighbours of a board's cells that lie in the vector at `here`.
// It reads up to three words beyond each end of the board.
HWY_INLINE Vector NeighborsInMemory(const uint64_t* here, int stride) {
  const uint64_t* const above = here - stride / 64;
  const uint64_t* const below = here + stride / 64;
  const Vector bits = hn::Set(kWords, stride % 64);
  // This follows a shift by one, because a single shift by 64 is undefined.
  const Vector rest = hn::Set(kWords, 63 - stride % 64);
  return hn::ShiftLeft<1>(hn::LoadU(kWords, here)) |
         hn::ShiftRight<63>(hn::LoadU(kWords, here - 1)) |
         hn::ShiftRight<1>(hn::LoadU(kWords, here)) |
         hn::ShiftLeft<63>(hn::LoadU(kWords, here + 1)) |
         hn::LoadU(kWords, above) << bits |
         hn::ShiftRight<1>(hn::LoadU(kWords, above - 1)) >> rest |
         hn::LoadU(kWords, below) >> bits |
         hn::ShiftLeft<1>(hn::LoadU(kWords, below + 1)) << rest;
}

// For any board. Cells of older layers spread again, but reach nothing that is
// unseen.
int SpreadInMemory(const FloodBoards& boards, std::span<const Cell> sources,
                   Cell goal) {
  const auto [word_count, stride, open, unseen, layers] = boards;
  const auto bit_of = [](Cell cell) { return uint64_t{1} << (cell % 64); };
  for (uint64_t* const layer : layers) std::fill_n(layer, word_count, 0);
  std::copy_n(open, word_count, unseen);
  unseen[goal / 64] |= bit_of(goal);
  auto [from, to, spare] = layers;
  for (const Cell source : sources) {
    from[source / 64] |= bit_of(source);
    unseen[source / 64] &= ~bit_of(source);
  }
  for (int distance = 0;; ++distance) {
    if ((from[goal / 64] & bit_of(goal)) != 0) return distance;
    Vector anywhere = hn::Zero(kWords);
    for (int word = 0; word < word_count; word += kLanes) {
      const Vector was_unseen = hn::LoadU(kWords, unseen + word);
      const Vector reached =
          NeighborsInMemory(from + word, stride) & was_unseen;
      hn::StoreU(was_unseen ^ reached, kWords, unseen + word);
      hn::StoreU(hn::LoadU(kWords, to + word) | reached, kWords, to + word);
      anywhere |= reached;
    }
    if (IsEmpty(anywhere)) return -1;
    std::swap(from, to);
    std::swap(to, spare);
  }
}

int SpreadFlood(const FloodBoards& boards, std::span<const Cell> sources,
                Cell goal) {
  return boards.word_count == kWordsInBlock && boards.stride < 64
             ? SpreadInRegisters(boards, sources, goal)
             : SpreadInMemory(boards, sources, goal);
}

int CountSetBits(std::span<const uint64_t> words) {
  int count = 0;
  for (const uint64_t word : words) count += std::popcount(word);
  return count;
}

}  // namespace
}  // namespace snakepit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snakepit {

HWY_EXPORT(SpreadFlood);
HWY_EXPORT(CountSetBits);

int SpreadFlood(const FloodBoards& boards, std::span<const Cell> sources,
                Cell goal) {
  return HWY_DYNAMIC_DISPATCH(SpreadFlood)(boards, sources, goal);
}

int CountSetBits(std::span<const uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(CountSetBits)(words);
}

}  // namespace snakepit
#endif
