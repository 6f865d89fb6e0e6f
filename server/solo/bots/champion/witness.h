// The champion's proof that it can fill the board, and the way to follow it.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_WITNESS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_WITNESS_H_

#include <span>
#include <vector>

#include "server/common/vocabulary.h"

namespace snakepit::champion {

// A cell of the rim, so never one that a snake can be on.
inline constexpr Cell kNoCell = 0;

// The cells that the head enters, of which only the last may hold an apple.
using Route = std::span<const Cell>;

// A loop through all open cells, on which the body's cells come in order from
// tail to head, within one lap. There may be gaps between them.
struct Witness {
  // Each cell's successor. Empty if there is no witness.
  std::vector<Cell> next;
  // No loop has an odd number of cells. So on such a board it leaves out the
  // "spare", which touches the cells before and after its "twin", and may be
  // passed instead of it. The body is on at most one of the two.
  Cell spare = kNoCell;
  Cell twin = kNoCell;

  // Returns the cell of the loop that `cell` stands for.
  Cell OnLoop(Cell cell) const { return cell == spare ? twin : cell; }
};

// Sets `leg` to the first part of the way along the loop to an apple. `body` is
// tail first, and the board has `open_cells` cells without a wall.
void FollowWitness(const Witness& witness, std::span<const Cell> body,
                   std::span<const Cell> apples, int open_cells,
                   std::vector<Cell>& leg);

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_WITNESS_H_
