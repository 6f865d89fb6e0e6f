// A hole in the middle that grows wider and deeper.

#include <cstdint>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

void Sink(Stage& stage) {
  const uint32_t turn = stage.position.turn();
  if (turn < 2 || (turn - 2) % stage.shrink_interval != 0) return;
  const int side = stage.board().width();
  const uint64_t most_layers = side == 7 ? 3 : side == 11 ? 5 : 7;
  if (turn - 1 > most_layers * stage.shrink_interval) return;
  const auto radius = static_cast<int>((turn - 2) / stage.shrink_interval);
  const Point middle = {side / 2, side / 2};
  stage.AddHazardsWhere([&](Point at) {
    const bool is_corner = radius > 0 && StepsApart(at, middle) == 2 * radius;
    return RingsApart(at, middle) <= radius && !is_corner;
  });
}

const bool kHasSinkholes =
    AddMap({.name = "sinkholes",
            .summary = "Ever wider layers of hazards pile up in the middle.",
            .sizes = {{7, 7}, {11, 11}, {19, 19}},
            .most_seats = 8,
            .begin_hazards = [](Stage&) { return Sink; }});

}  // namespace
}  // namespace snakepit::battle
