// A wall with narrow gates, in which the food lies. The maps are by bcambl.
// Snakes start on the 1s, and on the 2s and 3s if those are needed.

#include <algorithm>
#include <string_view>
#include <vector>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

void FeedAtGates(Stage& stage, std::vector<Point> gates, size_t most_food) {
  constexpr uint32_t kFirstTurn = 11;
  Position& position = stage.position;
  if (position.turn() < kFirstTurn || position.food().size() == most_food)
    return;
  std::erase_if(gates, [&](Point gate) {
    const auto has_food_near = [&](Cell food) {
      return StepsApart(stage.board().PointOf(food), gate) <= 1;
    };
    return std::ranges::any_of(position.food(), has_food_near) ||
           AnySegment(position, [&](Point at, size_t segment) {
             return StepsApart(at, gate) <= (segment == 0 ? 1 : 0);
           });
  });
  if (!gates.empty())
    position.AddFood(stage.board().CellAt(Pick(gates, stage.food_random)));
}

bool AddCastle(const char* name, size_t most_food, const char* text) {
  const Picture picture(text);
  const auto lay_out = [picture](Stage& stage) {
    std::vector<Point> heads = picture.PointsOf(
        std::string_view("123").substr(0, (stage.seats + 3) / 4));
    Shuffle(heads, stage.start_random);
    PlaceSnakes(stage, heads);
    picture.PaintHazards(stage);
  };
  return AddMap(
      {.name = name,
       .summary = "A wall of hazards, with food in its narrow gates.",
       .sizes = {picture.size()},
       .most_seats = static_cast<uint32_t>(picture.PointsOf("123").size()),
       .lay_out = lay_out,
       .add_food = [gates = picture.PointsOf("*"), most_food](Stage& stage) {
         FeedAtGates(stage, gates, most_food);
       }});
}

const bool kHasCastle = AddCastle("hz_castle_wall", 2, R"(
. . . . . . . . . . .
. 1 . . . 2 . . . 1 .
. . # # % * % # # . .
. . # . . . . . # . .
. . % . . . . . % . .
. 2 * . . . . . * 2 .
. . % . . . . . % . .
. . # . . . . . # . .
. . # # % * % # # . .
. 1 . . . 2 . . . 1 .
. . . . . . . . . . .
)");

const bool kHasLargeCastle = AddCastle("hz_castle_wall_lg", 2, R"(
. . . . . . . . . . . . . . . . . . .
. 1 . . . . . . . 2 . . . . . . . 1 .
. . # # # # # % * % * % # # # # # . .
. . # # # # # % * % * % # # # # # . .
. . # # . . . . . . . . . . . # # . .
. . # # . . . . . . . . . . . # # . .
. . # # . . . . . . . . . . . # # . .
. . % % . . . . . . . . . . . % % . .
. . * * . . . . . . . . . . . * * . .
. 2 % % . . . . . . . . . . . % % 2 .
. . * * . . . . . . . . . . . * * . .
. . % % . . . . . . . . . . . % % . .
. . # # . . . . . . . . . . . # # . .
. . # # . . . . . . . . . . . # # . .
. . # # . . . . . . . . . . . # # . .
. . # # # # # % * % * % # # # # # . .
. . # # # # # % * % * % # # # # # . .
. 1 . . . . . . . 2 . . . . . . . 1 .
. . . . . . . . . . . . . . . . . . .
)");

const bool kHasHugeCastle = AddCastle("hz_castle_wall_xl", 4, R"(
. . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . 2 . . . . . . 3 . . . . . . 2 . . . . .
. . . . . . . . . . . . . . . . . . . . . . . . .
. . . # # # # % * % # % * % # % * % # # # # . . .
. . . # # # # % * % # % * % # % * % # # # # . . .
. 1 . # # . . . . . . . . . . . . . . . # # . 1 .
. . . # # . . . . . . . . . . . . . . . # # . . .
. . . % % . . . . . . . . . . . . . . . % % . . .
. . . * * . . . . . . . . . . . . . . . * * . . .
. . . % % . . . . . . . . . . . . . . . % % . . .
. . . # # . . . . . . . . . . . . . . . # # . . .
. . . % % . . . . . . . . . . . . . . . % % . . .
. 3 . * * . . . . . . . . . . . . . . . * * . 3 .
. . . % % . . . . . . . . . . . . . . . % % . . .
. . . # # . . . . . . . . . . . . . . . # # . . .
. . . % % . . . . . . . . . . . . . . . % % . . .
. . . * * . . . . . . . . . . . . . . . * * . . .
. . . % % . . . . . . . . . . . . . . . % % . . .
. . . # # . . . . . . . . . . . . . . . # # . . .
. 1 . # # . . . . . . . . . . . . . . . # # . 1 .
. . . # # # # % * % # % * % # % * % # # # # . . .
. . . # # # # % * % # % * % # % * % # # # # . . .
. . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . 2 . . . . . . 3 . . . . . . 2 . . . . .
. . . . . . . . . . . . . . . . . . . . . . . . .
)");

}  // namespace
}  // namespace snakepit::battle
