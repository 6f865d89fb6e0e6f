// How a position stores its cells, and the vector code that scans them.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_MARKS_SIMD_H_
#define SNAKEPIT_SERVER_SOLO_RULES_MARKS_SIMD_H_

#include <cstdint>
#include <span>

#include "server/common/vocabulary.h"

namespace snakepit {

// A cell's mark is the time at which the player's head last entered it, on a
// clock that ticks with each such move. The cell is free if that was before the
// time in the tail's cell. So the tail frees a cell without writing to it.
using Mark = uint16_t;

// The mark of a free cell that has no time.
inline constexpr Mark kFreeMark = 0;
// These are later than any time.
inline constexpr Mark kAppleMark = 0xfffd;
inline constexpr Mark kRivalMark = 0xfffe;
inline constexpr Mark kWallMark = 0xffff;

// For both functions, the number of marks must be a multiple of 64.

// Returns the free cell that has `rank` free cells before it. There must be
// one.
Cell FindFreeCell(std::span<const Mark> marks, Mark tail_time, int rank);

// Writes a bit for each mark to `words`: 1 if the cell is free or has an apple.
void FindPassableCells(std::span<const Mark> marks, Mark tail_time,
                       uint64_t* words);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_MARKS_SIMD_H_
