// Chooses among the best few routes to an apple, the "finalists", by trying out
// how quickly each could go on to the next apple, wherever that may appear.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_LOOKAHEAD_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_LOOKAHEAD_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/bots/champion/planner.h"

namespace snakepit::champion {

// Does not allocate once its buffers have grown.
class Lookahead {
 public:
  // `streets` must outlive it.
  Lookahead(Streets& streets, const Planning& trials, int finalists);

  // Returns the route of the best of `choices`. They must be what Planner::Rank
  // gave for `body` and a single apple, and must not be empty.
  Route Pick(std::span<const Cell> body, std::span<const RankedRoute> choices);

 private:
  struct Finalist {
    const RankedRoute* choice;
    std::vector<Cell> body;
    // Empty cells: first those that all finalists have, then its own.
    std::vector<Cell> empty;
    int64_t total;
  };

  void ListEmptyCells(std::span<Finalist> finalists);
  int64_t CostOfApple(const Finalist& finalist, Cell apple);

  const Streets& streets_;
  int trials_;
  Planner planner_;
  std::vector<Finalist> finalists_;
  // A bit for each finalist whose body is on the cell.
  std::vector<uint32_t> covered_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_LOOKAHEAD_H_
