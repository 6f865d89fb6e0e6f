// A few hazards that dry up one by one. They heal if the damage is below 0.

#include <vector>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

std::vector<std::vector<Point>> PoolChoices(int side) {
  if (side == 7) return {std::vector<Point>{{3, 3}}};
  if (side == 11) {
    return {
        {{3, 7}, {7, 3}}, {{3, 3}, {7, 7}}, {{3, 5}, {7, 5}}, {{5, 3}, {5, 7}}};
  }
  return {{{5, 5}, {13, 5}, {5, 13}, {13, 13}},
          {{10, 5}, {5, 8}, {13, 8}, {10, 13}}};
}

void LayOutPools(Stage& stage) {
  LayOutUsualStart(stage);
  const auto choices = PoolChoices(stage.board().width());
  for (const Point pool : choices[stage.start_random.Below(choices.size())])
    stage.position.AddHazard(stage.board().CellAt(pool));
}

void DryUpPool(Stage& stage) {
  const uint32_t last_turn = stage.position.turn() - 1;
  if (last_turn == 0 || last_turn % stage.shrink_interval != 0) return;
  const std::vector<Point> pools =
      stage.PointsWhere([&](Point at) { return stage.HasHazard(at); });
  if (pools.empty()) return;
  stage.position.SetHazards(
      stage.board().CellAt(Pick(pools, stage.hazard_random)), 0);
}

const bool kHasHealingPools =
    AddMap({.name = "healing_pools",
            .summary = "A few pools dry up one by one. A damage below 0 heals.",
            .sizes = {{7, 7}, {11, 11}, {19, 19}},
            .most_seats = 8,
            .lay_out = LayOutPools,
            .begin_hazards = [](Stage&) { return DryUpPool; }});

}  // namespace
}  // namespace snakepit::battle
