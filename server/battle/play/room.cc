#include "server/battle/play/room.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>
#include <vector>

namespace snakepit::battle {
namespace {

// For each cell, the first turn from now on which a head may enter it, if no
// snake eats or dies.
using FreeTimes = std::array<int, kMaxArea>;

FreeTimes WhenCellsAreFree(const Position& position) {
  FreeTimes free = {};
  const Board& board = position.board();
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snake(seat);
    if (!snake.is_alive()) continue;
    Point point = snake.tail();
    for (int link = 0; link <= snake.links(); ++link) {
      const int turn = snake.stacked() + link + 1;
      free[board.CellAt(point)] = IsConstrictor(position.mode()) && turn > 1
                                      ? std::numeric_limits<int>::max()
                                      : turn;
      if (link < snake.links()) point = board.Neighbor(point, snake.Link(link));
    }
  }
  return free;
}

}  // namespace

bool LeavesRoom(const Position& position, int seat, Direction move) {
  const FreeTimes free = WhenCellsAreFree(position);
  const Board& board = position.board();
  const size_t wanted = std::min(position.snake(seat).length(), board.area());
  std::array<bool, kMaxArea> is_reached = {};
  std::vector<std::pair<Point, int>> reached;
  const auto reach = [&](Point point, int turn) {
    if (board.Contains(point) && free[board.CellAt(point)] <= turn &&
        !std::exchange(is_reached[board.CellAt(point)], true)) {
      reached.emplace_back(point, turn);
    }
  };
  reach(board.Neighbor(position.snake(seat).head(), move), 1);
  for (size_t i = 0; i < reached.size() && reached.size() < wanted; ++i) {
    const auto [from, turn] = reached[i];
    for (const Direction direction : kDirections)
      reach(board.Neighbor(from, direction), turn + 1);
  }
  return reached.size() >= wanted;
}

}  // namespace snakepit::battle
