#include "server/solo/bots/champion/streets.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace snakepit::champion {
namespace {

// Rises by 1, modulo 4, with each move along anticlockwise streets.
int Phase(Point point) {
  const int in_block = point.x % 2 == 0 ? point.y % 2 : 3 - point.y % 2;
  return in_block + 2 * (point.x / 2 + point.y / 2);
}

// Along a side of the board. A long block has a corner in its middle too.
int CornerCount(int side) { return (side + 1) / 2 + 1; }
int NearestCorner(int at, int side) {
  return at + 1 == side ? CornerCount(side) - 1 : (at + 1) / 2;
}

}  // namespace

Streets::Streets(const Grid& grid, bool clockwise)
    : grid_(grid),
      clockwise_(clockwise),
      first_corner_(1 + (grid.width() / 2) * (grid.height() / 2)),
      post_count_(first_corner_ +
                  CornerCount(grid.width()) * CornerCount(grid.height())),
      cells_(grid.size()),
      sets_(post_count_),
      loops_(grid.size()) {}

std::optional<Streets> Streets::Lay(const Position& position, bool clockwise) {
  const Grid& grid = position.grid();
  Streets streets(grid, clockwise);
  for (int y = 0; y + 1 < grid.height(); y += 2) {
    for (int x = 0; x + 1 < grid.width(); x += 2) {
      if (!streets.LayBlock(position, {x, y})) return std::nullopt;
      // A long side has two junctions, so that a street runs straight along
      // each of its edges.
      for (int i = y; x > 0 && (i == y || i + 2 == grid.height()); ++i)
        streets.LayJunction({x - 1, i + 1}, {x - 1, i}, {x, i}, {x, i + 1});
      for (int i = x; y > 0 && (i == x || i + 2 == grid.width()); ++i)
        streets.LayJunction({i, y - 1}, {i + 1, y - 1}, {i + 1, y}, {i, y});
    }
  }
  streets.NumberCorners();
  std::vector<Cell> next;
  if (!streets.CompleteLoop({}, next)) return std::nullopt;
  return streets;
}

Streets Streets::LayTwoWay(const Position& position) {
  const Grid& grid = position.grid();
  Streets streets(grid, /*clockwise=*/false);
  streets.is_two_way_ = true;
  // All cells share one centre and one corner.
  streets.first_corner_ = 2;
  streets.post_count_ = 3;
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    if (position.tile(cell) == Tile::kWall) continue;
    ++streets.cell_count_;
    StreetCell& street_cell = streets.cells_[cell];
    street_cell.x = grid.PointOf(cell).x;
    street_cell.y = grid.PointOf(cell).y;
    street_cell.centre = 1;
    street_cell.corner = 2;
    for (const Direction direction : kDirections) {
      const Cell to = grid.Neighbor(cell, direction);
      if (position.tile(to) == Tile::kWall) continue;
      street_cell.exits[Index(direction)].to = to;
      streets.cells_[to].entries[Index(direction)] = cell;
    }
  }
  return streets;
}

bool Streets::LayBlock(const Position& position, Point block) {
  const int right = block.x + (block.x + 3 == grid_.width() ? 2 : 1);
  const int bottom = block.y + (block.y + 3 == grid_.height() ? 2 : 1);
  const bool is_wall = position.tile(grid_.CellAt(block)) == Tile::kWall;
  for (int y = block.y; y <= bottom; ++y) {
    for (int x = block.x; x <= right; ++x) {
      if ((position.tile(grid_.CellAt({x, y})) == Tile::kWall) != is_wall)
        return false;
    }
  }
  if (is_wall) return true;

  ++block_count_;
  if (right - block.x == 2 && bottom - block.y == 2) {
    spare_ = grid_.CellAt({right - 1, bottom - 1});
    twin_ = grid_.CellAt({right, bottom});
  }
  const int columns = grid_.width() / 2;
  Point at = block;
  do {
    Cell from = grid_.CellAt(at);
    StreetCell& street_cell = cells_[from];
    street_cell.x = at.x;
    street_cell.y = at.y;
    street_cell.centre = 1 + block.y / 2 * columns + block.x / 2;
    street_cell.corner =
        first_corner_ + NearestCorner(at.x, grid_.width()) +
        NearestCorner(at.y, grid_.height()) * CornerCount(grid_.width());
    if (at.x == block.x && at.y < bottom) {
      ++at.y;
    } else if (at.y == bottom && at.x < right) {
      ++at.x;
    } else if (at.y > block.y) {
      --at.y;
    } else {
      --at.x;
    }
    Cell to = grid_.CellAt(at);
    if (clockwise_) std::swap(from, to);
    cells_[from].exits[kAround].to = to;
    cells_[to].entries[kAround] = from;
    ++cell_count_;
  } while (at != block);
  return true;
}

// Takes the two anticlockwise moves along the side that two blocks share.
void Streets::LayJunction(Point from, Point to, Point other_from,
                          Point other_to) {
  std::array starts = {grid_.CellAt(from), grid_.CellAt(other_from)};
  std::array ends = {grid_.CellAt(to), grid_.CellAt(other_to)};
  if (!IsStreet(starts[0]) || !IsStreet(starts[1])) return;
  if (clockwise_) std::swap(starts, ends);
  junctions_.push_back(starts[0]);
  for (const int side : {0, 1}) {
    std::array<Exit, 4>& exits = cells_[starts[side]].exits;
    const Cell across = ends[1 - side];
    exits[kAcross].to = across;
    exits[kAcross].post = centre(across);
    exits[kAround].oncoming = exits[kAcross].oncoming = starts[1 - side];
    cells_[across].entries[kAcross] = starts[side];
  }
}

void Streets::NumberCorners() {
  for (const StreetCell& street_cell : cells_) {
    if (street_cell.exits[kAcross].to == kNoCell)
      sets_.Join(street_cell.corner, corner(street_cell.exits[kAround].to));
  }
  for (StreetCell& street_cell : cells_)
    street_cell.corner = sets_.Find(street_cell.corner);
  for (StreetCell& street_cell : cells_) {
    if (street_cell.exits[kAcross].to != kNoCell)
      street_cell.exits[kAround].post = corner(street_cell.exits[kAround].to);
  }
}

int Streets::LeastSteps(Cell from, Cell to) const {
  const Point a = point(from);
  const Point b = point(to);
  const int straight = std::abs(a.x - b.x) + std::abs(a.y - b.y);
  if (is_two_way_ || grid_.width() % 2 != 0 || grid_.height() % 2 != 0)
    return straight;
  const int phases = clockwise_ ? Phase(a) - Phase(b) : Phase(b) - Phase(a);
  return straight + ((phases - straight) & 3);
}

// The oncoming cell shares the same two exits, and is left with the other.
void Streets::Settle(Cell cell, int way, std::vector<Cell>& next) const {
  const Exit& taken = exit(cell, way);
  next[cell] = taken.to;
  next[taken.oncoming] = exit(taken.oncoming, way).to;
}

// Kruskal's algorithm on the blocks, with the body's junctions settled first.
bool Streets::CompleteLoop(std::span<const Cell> body,
                           std::vector<Cell>& next) {
  next.assign(cells_.size(), kNoCell);
  sets_.Reset();
  int pieces = block_count_;
  for (size_t i = 1; i < body.size(); ++i) {
    const Cell from = body[i - 1];
    if (next[from] == body[i]) continue;
    const int way = exit(from, kAcross).to == body[i] ? kAcross : kAround;
    if (next[from] != kNoCell || exit(from, way).to != body[i]) return false;
    Settle(from, way, next);
    if (way == kAround) continue;
    if (!sets_.Join(centre(from), centre(body[i]))) return false;
    --pieces;
  }
  for (const Cell cell : junctions_) {
    if (next[cell] == kNoCell &&
        sets_.Join(centre(cell), exit(cell, kAcross).post)) {
      Settle(cell, kAcross, next);
      --pieces;
    }
  }
  for (Cell cell = 0; cell < std::ssize(next); ++cell) {
    next[cell] = next[cell] == kNoCell ? exit(cell, kAround).to : next[cell];
  }
  return pieces == 1;
}

// However the junctions are settled, loops cover the board. Where two cells of
// a junction are on different loops, swapping their exits splices one loop into
// the other, which keeps the order of both.
bool Streets::CompleteLoopWithGaps(std::span<const Cell> body,
                                   std::vector<Cell>& next) {
  next.resize(cells_.size());
  for (Cell cell = 0; cell < std::ssize(next); ++cell)
    next[cell] = exit(cell, kAround).to;
  for (size_t i = 1; i < body.size(); ++i) {
    if (exit(body[i - 1], kAcross).to == body[i])
      Settle(body[i - 1], kAcross, next);
  }
  // This also fails a body that is on both the spare and its twin.
  for (size_t i = 1; i < body.size(); ++i) {
    if (next[body[i - 1]] != body[i] || body[i] == body.front()) return false;
  }
  loops_.Reset();
  for (Cell cell = 0; cell < std::ssize(next); ++cell)
    loops_.Join(next[cell], cell);
  for (const Cell cell : junctions_) {
    const Cell oncoming = exit(cell, kAcross).oncoming;
    if (loops_.Join(cell, oncoming)) std::swap(next[cell], next[oncoming]);
  }
  return true;
}

}  // namespace snakepit::champion
