// Looks for a witness with gaps, for a body of any shape on any board.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_GAP_FINDER_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_GAP_FINDER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/common/random.h"
#include "server/solo/bots/champion/disjoint_sets.h"
#include "server/solo/bots/champion/streets.h"
#include "server/solo/bots/champion/witness.h"

namespace snakepit::champion {

// It gives the head and each empty cell a successor of its own, which is a
// bipartite matching. That covers the board with loops, some of only two cells,
// and one of them holds the whole body. Splicing the others into that one keeps
// its order. Only the splicing may miss a witness that exists. Each call starts
// from the matching of the last. Allocates only when constructed.
class GapFinder {
 public:
  // Reads only which cells are open.
  explicit GapFinder(const Streets& streets);

  // False only if no body has a witness on this board.
  bool may_have_loop() const { return may_have_loop_; }

  // The quick first half of Complete. `body` is tail first.
  bool Match(std::span<const Cell> body);

  // Returns whether it found a witness. If not, `witness` is spoiled.
  bool Complete(std::span<const Cell> body, Witness& witness);

 private:
  // What a cell takes part in: having a successor, being one, or being its own.
  enum Role : uint8_t { kLeaves = 1, kEnters = 2, kMayBeSpare = 4 };

  bool MatchAll();
  bool Augment(Cell start);
  void Unlink(Cell from);
  int NumberLoops(std::span<const Cell> body, Witness& witness);
  int SpliceAll(bool makes_gaps, int loops, std::vector<Cell>& next);
  bool Splice(Cell cell, int aside, bool makes_gaps, std::vector<Cell>& next);
  bool FindTwin(Witness& witness) const;
  void Shake(const Witness& failed);

  Grid grid_;
  bool may_have_loop_ = true;
  std::vector<uint8_t> open_roles_;
  std::vector<uint8_t> roles_;
  Cell head_ = kNoCell;
  // The tail, if the head may not move there because it is also the neck.
  Cell neck_ = kNoCell;
  // The matching, both ways round.
  std::vector<Cell> next_;
  std::vector<Cell> previous_;
  std::vector<Cell> queue_;
  std::vector<Cell> came_from_;
  // The number of the loop that each cell was on before any splice.
  std::vector<int> loop_of_;
  DisjointSets loops_;
  Random random_{0};
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_GAP_FINDER_H_
