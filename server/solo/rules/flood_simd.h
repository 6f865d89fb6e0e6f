// The vector code behind Bitboard and Flood, which are the ones to use.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_FLOOD_SIMD_H_
#define SNAKEPIT_SERVER_SOLO_RULES_FLOOD_SIMD_H_

#include <array>
#include <cstdint>
#include <span>

#include "server/common/vocabulary.h"

namespace snakepit {

// A board is a whole number of blocks, each as large as the widest vector.
inline constexpr int kWordsInBlock = 8;

// The words of the bitboards that one flood uses.
struct FloodBoards {
  int word_count;
  int stride;
  const uint64_t* open;
  // Working space.
  uint64_t* unseen;
  // These receive the cells that were reached, by their distance modulo 3.
  std::array<uint64_t*, 3> layers;
};

// Spreads from `sources` through the open cells until it comes to `goal`.
// Returns the goal's distance, or -1 if the flood stops short.
int SpreadFlood(const FloodBoards& boards, std::span<const Cell> sources,
                Cell goal);

// Returns the number of set bits, by the CPU's own instruction if it has one.
int CountSetBits(std::span<const uint64_t> words);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_FLOOD_SIMD_H_
