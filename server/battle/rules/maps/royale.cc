// Hazards that close in from the edges.

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

Rectangle AroundSafeCells(const Stage& stage) {
  return Rectangle::Around(
      stage.PointsWhere([&](Point at) { return !stage.HasHazard(at); }));
}

// Returns whether it is time for an edge to move in, and if so moves one.
bool Shrink(Stage& stage, Rectangle& safe) {
  if (stage.position.turn() % stage.shrink_interval != 0) return false;
  const int edge = stage.hazard_random.Below(4);
  safe.left += edge == 0;
  safe.right -= edge == 1;
  safe.top += edge == 2;
  safe.bottom -= edge == 3;
  return true;
}

void Flood(Stage& stage, Rectangle safe) {
  stage.AddHazardsWhere(
      [&](Point at) { return !safe.Contains(at) && !stage.HasHazard(at); });
}

Update BeginRoyale(Stage& first) {
  return [safe = AroundSafeCells(first)](Stage& stage) mutable {
    if (Shrink(stage, safe)) Flood(stage, safe);
  };
}

const bool kHasRoyale = AddMap({.name = "royale",
                                .summary = "Hazards close in from the edges.",
                                .begin_hazards = BeginRoyale});

}  // namespace

Update BeginRoyaleOverMap(Stage& first) {
  // Until it first shrinks, all hazards are the other map's.
  Rectangle safe = {0, first.board().width() - 1, 0,
                    first.board().height() - 1};
  if (first.position.turn() >= first.shrink_interval)
    safe = AroundSafeCells(first);
  return [safe](Stage& stage) mutable {
    Shrink(stage, safe);
    stage.position.ClearHazards();
    Flood(stage, safe);
  };
}

}  // namespace snakepit::battle
