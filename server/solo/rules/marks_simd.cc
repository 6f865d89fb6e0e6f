#include "server/solo/rules/marks_simd.h"

#include <algorithm>
#include <array>
#include <bit>

#include "server/base/cpu_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/solo/rules/marks_simd.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snakepit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little);

constexpr hn::ScalableTag<Mark> kMarks;

// FindSetBit returns the place of the set bit that has `rank` set bits below
// it. It has no branches, which a random rank would mispredict.
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
// These targets include BMI2, whose bit deposit Highway does not offer.
HWY_INLINE int FindSetBit(uint64_t word, int rank) {
  return std::countr_zero(_pdep_u64(uint64_t{1} << rank, word));
}
#else
// For each byte, the places of its set bits, lowest first.
constexpr auto kSetBitsOfByte = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, rank = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][rank++] = bit;
    }
  }
  return table;
}();

HWY_INLINE int FindSetBit(uint64_t word, int rank) {
  int place = 0;
  for (int half = 32; half >= 8; half /= 2) {
    const int in_lower_half =
        std::popcount(static_cast<uint32_t>(word >> place) << (32 - half));
    const int is_higher = -static_cast<int>(in_lower_half <= rank);  // A mask.
    place += is_higher & half;
    rank -= is_higher & in_lower_half;
  }
  return place + kSetBitsOfByte[word >> place & 0xff][rank];
}
#endif

// Returns a bit for each of 64 marks: 1 if the cell is free or, if asked for,
// has an apple.
HWY_INLINE uint64_t FreeBits(const Mark* marks, Mark tail_time,
                             bool with_apples) {
  uint64_t word = 0;
  for (size_t first = 0; first < 64; first += hn::Lanes(kMarks)) {
    const auto some = hn::LoadU(kMarks, marks + first);
    auto found = hn::Lt(some, hn::Set(kMarks, tail_time));
    if (with_apples)
      found = hn::Or(found, hn::Eq(some, hn::Set(kMarks, kAppleMark)));
    uint64_t bits = 0;
    hn::StoreMaskBits(kMarks, found, reinterpret_cast<uint8_t*>(&bits));
    word |= bits << first;
  }
  return word;
}

Cell FindFreeCell(std::span<const Mark> marks, Mark tail_time, int rank) {
  // Going on to the end is quicker than a branch that stops at the right word.
  int first = 0;
  int rank_in_word = rank;
  for (size_t next = 64; next < marks.size(); next += 64) {
    rank -= std::popcount(FreeBits(&marks[next - 64], tail_time, false));
    first += rank >= 0 ? 64 : 0;
    // As an unsigned number, a negative rank is never the least.
    rank_in_word = std::min<unsigned>(rank_in_word, rank);
  }
  return first +
         FindSetBit(FreeBits(&marks[first], tail_time, false), rank_in_word);
}

void FindPassableCells(std::span<const Mark> marks, Mark tail_time,
                       uint64_t* words) {
  for (size_t first = 0; first < marks.size(); first += 64)
    words[first / 64] = FreeBits(&marks[first], tail_time, true);
}

}  // namespace
}  // namespace snakepit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snakepit {

HWY_EXPORT(FindFreeCell);
HWY_EXPORT(FindPassableCells);

Cell FindFreeCell(std::span<const Mark> marks, Mark tail_time, int rank) {
  return HWY_DYNAMIC_DISPATCH(FindFreeCell)(marks, tail_time, rank);
}

void FindPassableCells(std::span<const Mark> marks, Mark tail_time,
                       uint64_t* words) {
  HWY_DYNAMIC_DISPATCH(FindPassableCells)(marks, tail_time, words);
}

}  // namespace snakepit
#endif
