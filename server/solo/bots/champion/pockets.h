// Spots early that a route on two-way streets cannot end with a witness, by the
// empty cells that it cuts off.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_POCKETS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_POCKETS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/bots/champion/streets.h"

namespace snakepit::champion {

// Allocates only when constructed.
class Pockets {
 public:
  // `streets` must outlive it.
  explicit Pockets(const Streets& streets)
      : streets_(streets), seen_(streets.grid().size()) {}

  // Returns whether a head at `head` has doomed its route. `taken` has a bit
  // for each cell that is not empty when the snake eats, except its `tail`
  // then. `to_go` is 0 on apples. Large pockets get the benefit of the doubt.
  bool AreFatal(Cell head, Cell tail, const uint64_t* taken,
                std::span<const uint16_t> to_go) {
    const uint64_t first_visit = visit_ + 1;
    bool has_way_on = false;
    for (int way = 0; way < 4; ++way) {
      const Cell side = streets_.exit(head, way).to;
      if (IsTaken(taken, side) || seen_[side] >= first_visit) continue;
      const Region region = Explore(side, tail, taken, to_go, first_visit);
      if (region.is_large || region.has_apple) {
        has_way_on |= region.is_large || region.has_tail;
      } else if (region.has_tail || region.surplus < 0 ||
                 region.surplus > streets_.cell_count() % 2) {
        // Moves alternate between the colours of a chessboard, so a gap holds
        // as many cells of each. Only the spare may be left over.
        return true;
      }
    }
    return !has_way_on;
  }

 private:
  static constexpr size_t kLargeRegion = 48;

  struct Region {
    bool is_large = false;
    bool has_apple = false;
    bool has_tail = false;
    // Its cells of the top left corner's colour, less the others.
    int surplus = 0;
  };

  static bool IsTaken(const uint64_t* taken, Cell cell) {
    return (taken[cell >> 6] >> (cell & 63) & 1) != 0;
  }

  Region Explore(Cell start, Cell tail, const uint64_t* taken,
                 std::span<const uint16_t> to_go, uint64_t first_visit) {
    Region region;
    std::array<Cell, kLargeRegion + 4> queue;
    queue[0] = start;
    seen_[start] = ++visit_;
    for (size_t i = 0, end = 1; i < end; ++i) {
      const Cell cell = queue[i];
      const Point point = streets_.point(cell);
      region.surplus += (point.x + point.y) % 2 == 0 ? 1 : -1;
      region.has_apple |= to_go[cell] == 0;
      region.has_tail |= cell == tail;
      for (int way = 0; way < 4; ++way) {
        const Cell next = streets_.exit(cell, way).to;
        if (IsTaken(taken, next) || seen_[next] == visit_) continue;
        // Only a large region is left half explored.
        region.is_large |= seen_[next] >= first_visit;
        seen_[next] = visit_;
        queue[end++] = next;
      }
      region.is_large |= end >= kLargeRegion;
      if (region.is_large) break;
    }
    return region;
  }

  const Streets& streets_;
  // The number of the last exploration that came to each cell.
  std::vector<uint64_t> seen_;
  uint64_t visit_ = 0;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_POCKETS_H_
