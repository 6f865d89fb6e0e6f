// A maze in the manner of Pac-Man. The first four snakes start on the 1s, and
// the first food lies on the @. Later food appears on those cells and on the
// *s.

#include <vector>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

const Picture& ArcadePicture() {
  static const auto* const kPicture = new Picture(R"(
# . # # # # # # # # # # # # # # # . #
# . . . . . . . . # . . . . . . . . #
# . # # . # # # . # . # # # . # # . #
# . . . 1 . . . . * . . . . 1 . . . #
# . # # . # . # # # # # . # . # # . #
# . . . . # . . . # . . . # . . . . #
# . . # . # # # . # . # # # . # . . #
# . . # . # . . . 6 . . . # . # . . #
# # # # . # . # . # . # . # . # # # #
. . . * . . . # . @ . # . . . * . . .
# # # # . # . # . # . # . # . # # # #
# . . # . # . . . 5 . . . # . # . . #
# . . # . # . # # # # # . # . # . . #
# . . . 1 . . . . # . . . . 1 . . . #
# . # # . # # # . # . # # # . # # . #
# . . # . . . . . * . . . . . # . . #
# # . # . # . # # # # # . # . # . # #
# . . . . # . . . # . . . # . . . . #
# . # # # # # # . # . # # # # # # . #
# * . . . . . . . * . . . . . . . * #
# . # # # # # # # # # # # # # # # . #
)");
  return *kPicture;
}

void LayOutArcade(Stage& stage) {
  const Picture& picture = ArcadePicture();
  std::vector<Point> heads = picture.PointsOf("1");
  Shuffle(heads, stage.start_random);
  for (const char* last : {"5", "6"})
    heads.push_back(picture.PointsOf(last)[0]);
  PlaceSnakes(stage, heads);
  picture.PaintHazards(stage);
  if (stage.minimum_food > 0)
    stage.position.AddFood(stage.board().CellAt(picture.PointsOf("@")[0]));
}

void FeedArcade(Stage& stage) {
  if (stage.food_chance == 0 ||
      stage.food_random.Below(100) > stage.food_chance)
    return;
  std::vector<Point> spots = ArcadePicture().PointsOf("1@*");
  std::erase_if(spots, [&](Point spot) {
    return stage.position.HasFood(stage.board().CellAt(spot)) ||
           AnySegment(stage.position,
                      [&](Point at, size_t /*segment*/) { return at == spot; });
  });
  if (!spots.empty())
    stage.position.AddFood(
        stage.board().CellAt(Pick(spots, stage.food_random)));
}

const bool kHasArcadeMaze = AddMap(
    {.name = "arcade_maze",
     .summary = "A maze. The arena plays it wrapped, with a damage of 100.",
     .sizes = {ArcadePicture().size()},
     .most_seats = 6,
     .lay_out = LayOutArcade,
     .add_food = FeedArcade});

}  // namespace
}  // namespace snakepit::battle
