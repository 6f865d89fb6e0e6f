// The maps with no hazards, or with a fixed pattern of them at any size.

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

// Returns the usual start, with a hazard wherever `has_hazard` says, given the
// point and the board's side.
Update LayOutPattern(bool (*has_hazard)(Point, int)) {
  return [has_hazard](Stage& stage) {
    LayOutUsualStart(stage);
    stage.AddHazardsWhere(
        [&](Point at) { return has_hazard(at, stage.board().width()); });
  };
}

int CellsToEdge(Point at, int side) {
  return side / 2 - RingsApart(at, {side / 2, side / 2});
}

const bool kHasStandard =
    AddMap({.name = "standard", .summary = "Food appears anywhere."});

const bool kHasEmpty = AddMap({.name = "empty",
                               .summary = "No food, and no hazards.",
                               .lay_out = PlaceUsualSnakes,
                               .add_food = [](Stage&) {}});

const bool kHasInnerWall =
    AddMap({.name = "hz_inner_wall",
            .summary = "A ring of hazards, one cell in from the edge.",
            .lay_out = LayOutPattern([](Point at, int side) {
              return CellsToEdge(at, side) == 1;
            })});

const bool kHasRings = AddMap({.name = "hz_rings",
                               .summary = "Every second ring is a hazard.",
                               .lay_out = LayOutPattern([](Point at, int side) {
                                 const int ring = CellsToEdge(at, side);
                                 return ring % 2 == 1 && ring + 1 < side / 2;
                               })});

const bool kHasColumns =
    AddMap({.name = "hz_columns",
            .summary = "A grid of single hazards.",
            .lay_out = LayOutPattern([](Point at, int /*side*/) {
              return at.x % 2 == 1 && at.y % 2 == 1;
            })});

}  // namespace
}  // namespace snakepit::battle
