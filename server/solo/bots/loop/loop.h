// A loop: a closed path through every cell of the board (a Hamiltonian cycle).
// Its cells are numbered, so that distance along it is a subtraction.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/common/vocabulary.h"
#include "server/solo/rules/grid.h"
#include "server/solo/rules/snake.h"

namespace snakepit {

// Immutable. A cell's number along the loop is its "place".
class Loop {
 public:
  // `cells` lists every cell of the board once, each next to the one before
  // and the last next to the first.
  Loop(const Grid& grid, std::vector<Cell> cells);

  int size() const { return static_cast<int>(cells_.size()); }
  const std::vector<Cell>& cells() const { return cells_; }
  int PlaceOf(Cell cell) const { return places_[cell]; }

  // Returns the steps along the loop from one place to another: 0 to size() -
  // 1.
  int Ahead(int from_place, int to_place) const {
    const int difference = to_place - from_place;
    return difference < 0 ? difference + size() : difference;
  }

  // Returns `count` moves that follow the loop from `place`. They point into
  // the loop. Requires count <= size().
  std::span<const Direction> Moves(int place, int count) const {
    return std::span(two_laps_).subspan(place, count);
  }

  // Returns whether the snake's places rise from tail to head within one lap,
  // and the cell after the head is not the neck. Such a snake can follow the
  // loop for ever.
  bool HoldsInOrder(const Snake& snake) const;

 private:
  std::vector<Cell> cells_;
  std::vector<uint16_t> places_;
  // Twice round, so that any run is one span.
  std::vector<Direction> two_laps_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_H_
