#include "server/solo/bots/loop/loop.h"

#include <utility>

namespace snakepit {

Loop::Loop(const Grid& grid, std::vector<Cell> cells)
    : cells_(std::move(cells)),
      places_(grid.size()),
      two_laps_(2 * cells_.size()) {
  for (int place = 0; place < size(); ++place) {
    places_[cells_[place]] = place;
    const Cell next = cells_[place + 1 < size() ? place + 1 : 0];
    two_laps_[place] = two_laps_[place + size()] =
        Grid::Toward(cells_[place], next);
  }
}

bool Loop::HoldsInOrder(const Snake& snake) const {
  int span = 0;
  for (int i = 1; i < snake.length(); ++i) {
    span += Ahead(PlaceOf(snake.FromTail(i - 1)), PlaceOf(snake.FromTail(i)));
  }
  return span < size() &&
         Ahead(PlaceOf(snake.head()), PlaceOf(snake.neck())) != 1;
}

}  // namespace snakepit
