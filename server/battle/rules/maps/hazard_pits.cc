// A grid of pits that fill up and drain.

#include <algorithm>
#include <array>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

constexpr std::array<Point, 4> kPitStarts = {{{1, 1}, {9, 1}, {1, 9}, {9, 9}}};

void LayOutPits(Stage& stage) {
  std::array heads = kPitStarts;
  Shuffle(heads, stage.start_random);
  PlaceSnakes(stage, heads);
  PlaceFirstFood(stage);
}

void FillPits(Stage& stage) {
  constexpr std::array kDepths = {0, 1, 2, 3, 4, 4, 4};
  const uint32_t last_turn = stage.position.turn() - 1;
  if (last_turn % stage.shrink_interval != 0) return;
  const int depth = kDepths[last_turn / stage.shrink_interval % kDepths.size()];
  stage.position.ClearHazards();
  for (int layer = 0; layer < depth; ++layer) {
    stage.AddHazardsWhere([](Point at) {
      return at.x % 2 == 1 && at.y % 2 == 1 &&
             std::ranges::count(kPitStarts, at) == 0;
    });
  }
}

const bool kHasHazardPits =
    AddMap({.name = "hz_hazard_pits",
            .summary = "A grid of pits fills up to 4 hazards deep, and drains.",
            .sizes = {{11, 11}},
            .most_seats = 4,
            .lay_out = LayOutPits,
            .begin_hazards = [](Stage&) { return FillPits; }});

}  // namespace
}  // namespace snakepit::battle
