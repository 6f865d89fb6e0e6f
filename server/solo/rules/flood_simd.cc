#include "server/solo/rules/flood_simd.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "server/base/cpu_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/solo/rules/flood_simd.cc"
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

// In registers, a block's words are dealt out to its vectors in turn, like
// cards. So most words have their neighbours in the same lane.
constexpr auto kDealtWords = [] {
  std::array<std::array<uint64_t, kLanes>, kVectorsInBlock> dealt = {};
  for (int word = 0; word < kWordsInBlock; ++word)
    dealt[word % kVectorsInBlock][word / kVectorsInBlock] = word;
  return dealt;
}();

HWY_INLINE void Deal(const uint64_t* words, Vector* block) {
  if constexpr (kVectorsInBlock == 2) {
    hn::LoadInterleaved2(kWords, words, block[0], block[1]);
  } else if constexpr (kVectorsInBlock == 4) {
    hn::LoadInterleaved4(kWords, words, block[0], block[1], block[2], block[3]);
  } else {
    for (int i = 0; i < kVectorsInBlock; ++i)
      block[i] = hn::LoadU(kWords, words + i);
  }
}

HWY_INLINE void Collect(const Vector* block, uint64_t* words) {
  if constexpr (kVectorsInBlock == 2) {
    hn::StoreInterleaved2(block[0], block[1], kWords, words);
  } else if constexpr (kVectorsInBlock == 4) {
    hn::StoreInterleaved4(block[0], block[1], block[2], block[3], kWords,
                          words);
  } else {
    for (int i = 0; i < kVectorsInBlock; ++i)
      hn::StoreU(block[i], kWords, words + i);
  }
}

// Returns vector `index` of a block that holds nothing but `cell`.
HWY_INLINE Vector OnlyCell(Cell cell, int index) {
  return hn::IfThenElseZero(hn::Eq(hn::LoadU(kWords, kDealtWords[index].data()),
                                   hn::Set(kWords, cell / 64)),
                            hn::Set(kWords, uint64_t{1} << (cell % 64)));
}

// Returns the indexes that move each lane `places` up, round the end.
HWY_INLINE auto Rotation(int places) {
  return hn::IndicesFromVec(kWords, hn::And(hn::Iota(kWords, kLanes - places),
                                            hn::Set(kWords, kLanes - 1)));
}

// Returns the neighbours of the cells in vector `index` of a block and beside
// it. No cell can wrap round the block's ends, since those are rim.
HWY_INLINE Vector Neighbors(const Vector* block, int index, int stride) {
  constexpr int kLast = kVectorsInBlock - 1;
  const Vector here = block[index];
  // In each lane, the word before that of `here`, and the word after it.
  const Vector before = index > 0
                            ? block[index - 1]
                            : hn::TableLookupLanes(block[kLast], Rotation(1));
  const Vector after = index < kLast
                           ? block[index + 1]
                           : hn::TableLookupLanes(block[0], Rotation(-1));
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
  Deal(boards.open, unseen);
  for (int i = 0; i < kVectorsInBlock; ++i) {
    goals[i] = OnlyCell(goal, i);
    front[i] = layers[1][i] = layers[2][i] = hn::Zero(kWords);
    for (const Cell source : sources) front[i] |= OnlyCell(source, i);
    layers[0][i] = front[i];
    unseen[i] = hn::AndNot(front[i], unseen[i] | goals[i]);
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
  for (int layer = 0; layer < 3; ++layer)
    Collect(layers[layer], boards.layers[(distance + layer) % 3]);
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
