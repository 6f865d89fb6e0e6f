#include "server/battle/env/picture.h"

#include <algorithm>

namespace snakepit::battle {
namespace {

// Each of the first two is followed by the same for the rivals.
constexpr int kBodyPlane = 0;
constexpr int kHeadPlane = 2;
constexpr int kFoodPlane = 4;
constexpr int kHazardPlane = 5;

}  // namespace

void PaintPicture(const Position& position, int seat, bool may_have_hazards,
                  std::span<uint8_t> picture) {
  // A copy, which the bytes that are written cannot be taken to change.
  const Board board = position.board();
  const auto plane = [&](int index) { return &picture[index * board.area()]; };
  for (int other = 0; other < position.seats(); ++other) {
    const Snake& snake = position.snake(other);
    if (!snake.is_alive()) continue;
    const int side = other == seat ? 0 : 1;
    uint8_t* const body = plane(kBodyPlane + side);
    Point point = snake.tail();
    const int links = snake.links();
    for (int link = 0, frees_in = snake.stacked() + 1;; ++link, ++frees_in) {
      body[board.CellAt(point)] = std::min(frees_in, UINT8_MAX);
      if (link == links) break;
      point = board.Neighbor(point, snake.Link(link));
    }
    plane(kHeadPlane + side)[board.CellAt(point)] = snake.health();
  }
  for (const Cell cell : position.food()) plane(kFoodPlane)[cell] = UINT8_MAX;
  for (Cell cell = 0; may_have_hazards && cell < board.area(); ++cell) {
    if (position.HazardsAt(cell) == 0) continue;
    plane(kHazardPlane)[cell] =
        128 + std::clamp(position.HazardsAt(cell) * position.hazard_damage(),
                         -kFullHealth, kFullHealth);
  }
}

}  // namespace snakepit::battle
