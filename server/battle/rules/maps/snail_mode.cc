// Snakes leave a trail that fades. The map is by coreyja and jlafayette.

#include <algorithm>
#include <vector>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

// What a tail will leave behind when it moves on.
struct Slime {
  Cell cell;
  int depth;
};

std::vector<Slime> SlimeOfTails(const Position& position) {
  std::vector<Slime> slime;
  // That mode wipes out all hazards on each turn, these before they appear.
  if (position.mode() == Mode::kRoyale) return slime;
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snake(seat);
    if (snake.is_alive() && snake.stacked() == 0)
      slime.push_back({position.board().CellAt(snake.tail()), snake.length()});
  }
  return slime;
}

Update BeginTrails(Stage& start) {
  return [slime = SlimeOfTails(start.position)](Stage& stage) mutable {
    Position& position = stage.position;
    for (Cell cell = 0; cell < stage.board().area(); ++cell)
      position.SetHazards(cell, std::max(position.HazardsAt(cell) - 1, 0));
    for (const auto [cell, depth] : slime) {
      if (position.SeatAt(cell) == kNobody)
        position.SetHazards(cell, position.HazardsAt(cell) + depth);
    }
    slime = SlimeOfTails(position);
  };
}

const bool kHasSnailMode =
    AddMap({.name = "snail_mode",
            .summary = "Each snake leaves a fading trail of hazards.",
            .begin_hazards = BeginTrails});

}  // namespace
}  // namespace snakepit::battle
