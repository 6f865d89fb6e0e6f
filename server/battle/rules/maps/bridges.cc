// Rivers of hazards part the board into four, and bridges join the parts. The
// digits are the starts in each quadrant.

#include <cstdint>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

bool AddRivers(const char* name, uint32_t most_seats, const char* text) {
  const Picture picture(text);
  const auto lay_out = [picture](Stage& stage) {
    PlaceSnakesInQuadrants(stage,
                           {picture.PointsOf("1"), picture.PointsOf("2"),
                            picture.PointsOf("3"), picture.PointsOf("4")});
    picture.PaintHazards(stage);
    PlaceFirstFood(stage);
  };
  return AddMap({.name = name,
                 .summary = "Four lands with bridges, and no food on hazards.",
                 .sizes = {picture.size()},
                 .most_seats = most_seats,
                 .lay_out = lay_out,
                 .add_food = AddFoodOffHazards});
}

const bool kHasRivers = AddRivers("hz_rivers_bridges", 8, R"(
. . . . . # . . . . .
. 3 . 3 . # . . . 2 .
. . . . . . . . . . .
. . . . . # . 2 . . .
. . . . . # . . . . .
# # . # # # # # . # #
. . . . . # . . . . .
. . . 1 . # . 4 . . .
. . . . . . . . . . .
. 1 . . . # . . . 4 .
. . . . . # . . . . .
)");

const bool kHasLargeRivers = AddRivers("hz_rivers_bridges_lg", 12, R"(
. . . . . . . . . # . . . . . . . . .
. 3 . . . 3 . . . # . . . 4 . . . 4 .
. . . . . . . . . # . . . . . . . . .
. . . . . . . . . . . . . . . . . . .
. . . . . . . . . # . . . . . . . . .
. 3 . . . 3 . . . # . . . 4 . . . 4 .
. . . . . . . . . # . . . . . . . . .
. . . . . . . . . # . . . . . . . . .
. . . . . . . . # # # . . . . . . . .
# # # # . # # # # # # # # # . # # # #
. . . . . . . . # # # . . . . . . . .
. . . . . . . . . # . . . . . . . . .
. . . . . . . . . # . . . . . . . . .
. 1 . . . 1 . . . # . . . 2 . . . 2 .
. . . . . . . . . # . . . . . . . . .
. . . . . . . . . . . . . . . . . . .
. . . . . . . . . # . . . . . . . . .
. 1 . . . 1 . . . # . . . 2 . . . 2 .
. . . . . . . . . # . . . . . . . . .
)");

const bool kHasHugeRivers = AddRivers("hz_rivers_bridges_xl", 12, R"(
. . . . . . . . . . . . # . . . . . . . . . . . .
. 4 . . . . . . . 4 . . . . . 2 . . . . . . . 2 .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. 4 . . . . . . . 4 . . # . . 2 . . . . . . . 2 .
. . . . . . . . . . . # # # . . . . . . . . . . .
. . . . . . . . . . # # # # # . . . . . . . . . .
# . # # # # # . # # # # # # # # # . # # # # # . #
. . . . . . . . . . # # # # # . . . . . . . . . .
. . . . . . . . . . . # # # . . . . . . . . . . .
. 1 . . . . . . . 1 . . # . . 3 . . . . . . . 3 .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. . . . . . . . . . . . # . . . . . . . . . . . .
. 1 . . . . . . . 1 . . . . . 3 . . . . . . . 3 .
. . . . . . . . . . . . # . . . . . . . . . . . .
)");

const bool kHasIslands = AddRivers("hz_islands_bridges", 4, R"(
# # . . # # # . . # #
# . . 3 . # . 2 . . #
. . . . . . . . . . .
. 3 . . . # . . . 2 .
# . . . . # . . . . #
# # . # # # # # . # #
# . . . . # . . . . #
. 1 . . . # . . . 4 .
. . . . . . . . . . .
# . . 1 . # . 4 . . #
# # . . # # # . . # #
)");

const bool kHasLargeIslands = AddRivers("hz_islands_bridges_lg", 16, R"(
# # # # . . # # # # # # # . . # # # #
# # . . . . . . # # # . . . . . . # #
# . 4 . . . 4 . . # . . 3 . . . 3 . #
# . . . . . . . . # . . . . . . . . #
. . . . . . . . . . . . . . . . . . .
. . . . . . . . . # . . . . . . . . .
# . 4 . . . 4 . . # . . 3 . . . 3 . #
# . . . . . . . . # . . . . . . . . #
# # . . . . . . # # # . . . . . . # #
# # # # . # # # # # # # # # . # # # #
# # . . . . . . # # # . . . . . . # #
# . . . . . . . . # . . . . . . . . #
# . 1 . . . 1 . . # . . 2 . . . 2 . #
. . . . . . . . . # . . . . . . . . .
. . . . . . . . . . . . . . . . . . .
# . . . . . . . . # . . . . . . . . #
# . 1 . . . 1 . . # . . 2 . . . 2 . #
# # . . . . . . # # # . . . . . . # #
# # # # . . # # # # # # # . . # # # #
)");

}  // namespace
}  // namespace snakepit::battle
