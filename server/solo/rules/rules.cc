#include "server/solo/rules/rules.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

absl::Status BadPoint(absl::string_view field, Point point,
                      absl::string_view fault) {
  return absl::InvalidArgumentError(absl::StrCat(field, " has (", point.x, ", ",
                                                 point.y, "), which ", fault));
}

absl::Status CheckOnBoard(absl::string_view field, Point point,
                          const Grid& grid) {
  if (grid.Contains(point)) return absl::OkStatus();
  return BadPoint(
      field, point,
      absl::StrCat("is off the board: x must be 0 to ", grid.width() - 1,
                   " and y 0 to ", grid.height() - 1));
}

absl::Status CheckFree(absl::string_view field, Point point,
                       const Position& position) {
  RETURN_IF_ERROR(CheckOnBoard(field, point, position.grid()));
  switch (position.tile(position.grid().CellAt(point))) {
    case Tile::kFree:
      return absl::OkStatus();
    case Tile::kApple:
      return BadPoint(field, point, "already holds an apple");
    case Tile::kWall:
      return BadPoint(field, point, "is a wall");
    default:
      return BadPoint(field, point, "a snake starts on");
  }
}

absl::Status CheckBody(absl::string_view field, const std::vector<Point>& body,
                       const Position& position) {
  const Grid& grid = position.grid();
  RETURN_IF_ERROR(CheckRange(absl::StrCat("the length of ", field), body.size(),
                             2, grid.area()));
  std::vector<bool> seen(grid.size());
  for (size_t i = 0; i < body.size(); ++i) {
    RETURN_IF_ERROR(CheckFree(field, body[i], position));
    if (seen[grid.CellAt(body[i])])
      return BadPoint(field, body[i], "is listed twice");
    seen[grid.CellAt(body[i])] = true;
    if (i > 0 && std::abs(body[i].x - body[i - 1].x) +
                         std::abs(body[i].y - body[i - 1].y) !=
                     1) {
      return BadPoint(field, body[i], "is not next to the cell before it");
    }
  }
  return absl::OkStatus();
}

absl::Status PlaceCustomStart(const CustomStart& start, bool has_rival,
                              Position& position) {
  RETURN_IF_ERROR(CheckRange("the number of rules.start.snakes",
                             start.snakes.size(), 1, kMaxSnakes));
  if (has_rival != (start.snakes.size() == kMaxSnakes)) {
    return absl::InvalidArgumentError(
        "rules.start.snakes must hold a second snake exactly when rules.rival "
        "is set");
  }
  for (size_t i = 0; i < start.snakes.size(); ++i) {
    RETURN_IF_ERROR(CheckBody(absl::StrCat("rules.start.snakes[", i, "]"),
                              start.snakes[i], position));
    position.AddSnake(start.snakes[i]);
  }
  for (const Point apple : start.apples) {
    RETURN_IF_ERROR(CheckFree("rules.start.apples", apple, position));
    position.AddApple(position.grid().CellAt(apple));
  }
  return absl::OkStatus();
}

void PlaceStandardStart(bool has_rival, Position& position) {
  const Grid& grid = position.grid();
  const int x = std::max(2, grid.width() / 3);
  const int y = grid.height() / 2;
  std::array<Point, 3> body = {{{x, y}, {x - 1, y}, {x - 2, y}}};
  position.AddSnake(body);
  if (!has_rival) return;
  for (Point& point : body) point = {grid.width() - 1 - point.x, y - 1};
  position.AddSnake(body);
}

absl::Status PlaceWalls(const std::vector<Point>& walls, Position& position) {
  for (const Point wall : walls) {
    RETURN_IF_ERROR(CheckOnBoard("rules.walls", wall, position.grid()));
    const Cell cell = position.grid().CellAt(wall);
    if (position.tile(cell) == Tile::kWall) continue;
    RETURN_IF_ERROR(CheckFree("rules.walls", wall, position));
    position.AddWall(cell);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Position> LayOut(const Rules& rules) {
  RETURN_IF_ERROR(CheckRange("rules.width", rules.width, kMinSide, kMaxSide));
  RETURN_IF_ERROR(CheckRange("rules.height", rules.height, kMinSide, kMaxSide));
  RETURN_IF_ERROR(
      CheckRange("rules.starve_steps", rules.StarveSteps(), 1, kNoLimit));
  RETURN_IF_ERROR(CheckRange("rules.max_steps", rules.max_steps, 1, kNoLimit));

  Position position(GridOf(rules));
  if (rules.start.has_value()) {
    RETURN_IF_ERROR(PlaceCustomStart(*rules.start, rules.has_rival, position));
  } else {
    PlaceStandardStart(rules.has_rival, position);
  }
  RETURN_IF_ERROR(PlaceWalls(rules.walls, position));

  // Beyond half, whether the walls can be placed would depend on the seed.
  RETURN_IF_ERROR(CheckRange("rules.random_walls", rules.random_walls, 0,
                             position.free_count() / 2));
  // A position from late in a game may have less room than its apple count.
  const int room =
      rules.start.has_value() ? position.open_count() : position.free_count();
  RETURN_IF_ERROR(CheckRange("rules.apple_count", rules.apple_count, 1,
                             room - rules.random_walls));
  return position;
}

}  // namespace snakepit
