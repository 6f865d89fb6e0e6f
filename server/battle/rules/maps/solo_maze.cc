// One snake seeks the food in a maze, and each food leads to a larger one. The
// map is by coreyja. Its mazes are made by recursive division.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/battle/rules/map_parts.h"

namespace snakepit::battle {
namespace {

constexpr int kFirstMazeSide = 7;
// The largest number that the bottom row of the narrowest board can show.
constexpr int kLastLevel = 127;
// From this many levels after the largest maze, the food flees from the snake.
constexpr int kLevelsBeforeFlight = 6;
constexpr int kFlightDistance = 5;

// Where a level's maze lies. Its own coordinates begin at its bottom left.
struct MazeFrame {
  MazeFrame(const Board& board, int level)
      : largest_side(std::min(board.width(), board.height() - 2)),
        side(std::min(kFirstMazeSide + level, largest_side)),
        left((board.width() - side) / 2),
        bottom(board.height() - 1 - (board.height() - side) / 2) {}

  Point OnBoard(Point at) const { return {left + at.x, bottom - at.y}; }

  int largest_side;
  int side;
  int left;
  int bottom;
};

// A room's first and last line along one axis, and the lines that lead to a
// door, which no wall may take.
struct RoomSpan {
  int first;
  int last;
  std::bitset<kMaxSide> doors = {};

  std::optional<int> DrawWall(Random& random) const {
    std::vector<int> lines;
    for (int line = first + 1; line < last - 1; ++line) {
      if (!doors[line]) lines.push_back(line);
    }
    if (lines.empty()) return std::nullopt;
    return lines[random.Below(lines.size())];
  }

  // Draws one from `from` up to `end`, which is left out.
  int DrawDoor(int from, int end, Random& random) {
    const int door = from + random.Below(end - from);
    doors[door] = true;
    return door;
  }

  std::vector<RoomSpan> SplitAt(std::optional<int> wall) const {
    if (!wall.has_value()) return {*this};
    return {{first, *wall, doors}, {*wall + 1, last, doors}};
  }
};

void DivideRoom(RoomSpan across, RoomSpan up, Random& random,
                std::vector<Point>& walls) {
  const std::optional<int> column = across.DrawWall(random);
  const std::optional<int> row = up.DrawWall(random);
  if (column.has_value()) {
    const int low = up.DrawDoor(up.first, row.value_or(up.last), random);
    const int high = row ? up.DrawDoor(*row + 1, up.last, random) : low;
    for (int y = up.first; y <= up.last; ++y) {
      if (y != low && y != high) walls.push_back({*column, y});
    }
  }
  if (row.has_value()) {
    const int door =
        across.DrawDoor(across.first, column.value_or(across.last), random);
    for (int x = across.first; x <= across.last; ++x) {
      if (x != door) walls.push_back({x, *row});
    }
  }
  if (!column.has_value() && !row.has_value()) return;
  for (const RoomSpan& rows : up.SplitAt(row)) {
    for (const RoomSpan& columns : across.SplitAt(column))
      DivideRoom(columns, rows, random, walls);
  }
}

// It also keeps off the hazards of `earlier`, and may find no cell. As in
// Battlesnake, each turn tries the cells of the turn before but for the first,
// so the food often comes back to the same cell.
void HideFood(Stage& stage, const MazeFrame& maze, const Position& earlier) {
  constexpr int kTries = 100;
  const Point head = stage.position.snake(0).head();
  const uint64_t first_try =
      Random(stage.food_random).Next() + std::max(stage.position.turn(), 1U);
  for (int i = 0; i < kTries; ++i) {
    Random random(first_try + i);
    const Point at =
        maze.OnBoard({static_cast<int>(random.Next() % maze.side),
                      static_cast<int>(random.Next() % maze.side)});
    const Cell cell = stage.board().CellAt(at);
    if (!stage.HasHazard(at) && earlier.HazardsAt(cell) == 0 &&
        stage.position.SeatAt(cell) == kNobody &&
        StepsApart(at, head) >= std::min(kFlightDistance, maze.side / 2)) {
      return stage.position.AddFood(cell);
    }
  }
}

// The bottom row shows the level, in binary.
int LevelOf(const Stage& stage) {
  int level = 0;
  for (int x = 0; x < stage.board().width(); ++x)
    level = 2 * level + stage.HasHazard({x, stage.board().height() - 1});
  return level;
}

void BuildMaze(Stage& stage, int level, Random& random) {
  const Board& board = stage.board();
  const MazeFrame maze(board, level);
  const Position earlier = stage.position;
  const std::array corners = {maze.OnBoard({0, 0}),
                              maze.OnBoard({maze.side - 1, maze.side - 1})};
  const Rectangle inside = Rectangle::Around(corners);
  stage.position.ClearHazards();
  stage.AddHazardsWhere([&](Point at) {
    if (at.y < board.height() - 1) return !inside.Contains(at);
    return (level >> (board.width() - 1 - at.x) & 1) != 0;
  });
  std::vector<Point> walls;
  DivideRoom({0, maze.side - 1}, {0, maze.side - 1}, random, walls);
  for (const Point wall : walls)
    stage.position.SetHazards(board.CellAt(maze.OnBoard(wall)), 1);

  std::vector<Point> body(level + 3, maze.OnBoard({0, -1}));
  body[0] = maze.OnBoard({0, 0});
  if (stage.position.seats() == 0) {
    stage.position.AddSnake(body, kFullHealth);
  } else {
    stage.position.RestartSnake(body);
  }
  HideFood(stage, maze, earlier);
}

void AdvanceMaze(Stage& stage) {
  Position& position = stage.position;
  const int level = std::min(LevelOf(stage), kLastLevel - 1);
  if (position.food().empty())
    return BuildMaze(stage, level + 1, stage.hazard_random);
  const MazeFrame maze(stage.board(), level);
  const Cell food = position.food()[0];
  if (kFirstMazeSide + level >= maze.largest_side + kLevelsBeforeFlight &&
      StepsApart(position.snake(0).head(), stage.board().PointOf(food)) <
          kFlightDistance) {
    position.ClearFood();
    HideFood(stage, maze, position);
  }
}

const bool kHasSoloMaze = AddMap(
    {.name = "solo_maze",
     .summary = "One snake in a maze. Each food leads to a larger one.",
     .sizes = {{7, 7}, {11, 11}, {19, 19}, {19, 21}, {25, 25}},
     .most_seats = 1,
     .lay_out = [](Stage& stage) { BuildMaze(stage, 0, stage.start_random); },
     .add_food = AdvanceMaze,
     .moves_snake = true});

}  // namespace
}  // namespace snakepit::battle
