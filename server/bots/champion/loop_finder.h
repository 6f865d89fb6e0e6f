// Looks for a loop through all open cells of any board, in any direction.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_LOOP_FINDER_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_LOOP_FINDER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/bots/champion/disjoint_sets.h"
#include "server/game/position.h"
#include "server/game/random.h"

namespace snakepit::champion {

// The problem is NP-complete, so a failure proves nothing. Giving every cell
// two links is only a bipartite matching, though, and the small loops that
// result can mostly be spliced into one. Each call starts from the links of the
// last. Allocates only when constructed.
class LoopFinder {
 public:
  // Reads only the walls.
  explicit LoopFinder(const Position& position);

  // False only if the board has no loop at all.
  bool may_have_loop() const { return may_have_loop_; }

  // On success, sets `next` to each cell's successor on a loop of which `body`
  // (tail first) is one stretch. Requires may_have_loop().
  bool CompleteLoop(std::span<const Cell> body, std::vector<Cell>& next);

 private:
  bool IsLinked(Cell cell, Direction direction) const {
    return ((links_[cell] >> Index(direction)) & 1) != 0;
  }
  int MissingLinks(Cell cell) const;
  void Toggle(Cell cell, Direction direction);
  Direction AnyLink(Cell cell);

  bool LinkAll();
  bool Augment(Cell start);
  bool SpliceAll(Cell head, Cell tail);
  bool Splice(Cell cell, Direction along, Direction aside);
  void Shake();

  Grid grid_;
  // Links that each cell needs: without a body, and with the present one.
  std::vector<uint8_t> open_needs_;
  std::vector<uint8_t> needs_;
  // A bit for each direction.
  std::vector<uint8_t> links_;
  std::vector<Cell> queue_;
  std::vector<uint8_t> came_by_;
  DisjointSets loops_;
  Random random_{0};
  bool may_have_loop_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_LOOP_FINDER_H_
