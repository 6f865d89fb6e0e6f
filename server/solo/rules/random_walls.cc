#include "server/solo/rules/random_walls.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"

namespace snakepit {
namespace {

// Groups walls that touch, corners and the rim included. A new wall cuts the
// open cells apart exactly when it closes a ring of walls, and asking the
// groups is far cheaper than a flood fill for each candidate.
class WallGroups {
 public:
  explicit WallGroups(const Position& position)
      : position_(position), parent_(position.grid().size()) {
    const Grid& grid = position.grid();
    const int down = grid.stride();
    around_ = {-down, 1 - down, 1, 1 + down, down, down - 1, -1, -1 - down};
    // The whole rim starts as the group of cell 0.
    for (Cell cell = 0; cell < grid.size(); ++cell) {
      parent_[cell] = grid.Contains(grid.PointOf(cell)) ? cell : 0;
    }
    for (const Point wall : position.Walls()) Join(grid.CellAt(wall));
  }

  void Join(Cell wall) {
    for (const int offset : around_) {
      if (IsWall(wall + offset)) parent_[Find(wall + offset)] = Find(wall);
    }
  }

  // Walks once around the cell. Its open sides part the walls there into
  // arcs, and two arcs of one group would close a ring.
  bool WouldCut(Cell cell) {
    int start = 0;
    while (start < 8 && IsWall(cell + around_[start])) start += 2;
    std::vector<Cell> arcs;
    bool in_arc = false;
    for (int place = start + 1; place < start + 8; ++place) {
      const Cell other = cell + around_[place % 8];
      if (!IsWall(other)) {
        const bool is_side = place % 2 == 0;
        if (is_side) in_arc = false;
      } else if (!in_arc) {
        if (std::ranges::find(arcs, Find(other)) != arcs.end()) return true;
        arcs.push_back(Find(other));
        in_arc = true;
      }
    }
    return false;
  }

 private:
  bool IsWall(Cell cell) const { return position_.tile(cell) == Tile::kWall; }

  Cell Find(Cell cell) {
    while (parent_[cell] != cell) cell = parent_[cell] = parent_[parent_[cell]];
    return cell;
  }

  const Position& position_;
  std::vector<Cell> parent_;
  std::array<int, 8> around_{};  // Clockwise from above; sides are even.
};

std::vector<Cell> Candidates(const Position& position) {
  std::vector<Cell> cells;
  for (Cell cell = 0; cell < position.grid().size(); ++cell) {
    if (position.tile(cell) == Tile::kFree) cells.push_back(cell);
  }
  for (const Snake& snake : position.snakes()) {
    std::erase(cells, position.grid().Neighbor(snake.head(), snake.heading()));
  }
  return cells;
}

}  // namespace

absl::Status AddRandomWalls(int count, Random random, Position& position) {
  if (count == 0) return absl::OkStatus();
  WallGroups groups(position);
  int placed = 0;
  // A cell that would cut the board now may be harmless in a later round.
  while (placed < count) {
    const int placed_before = placed;
    std::vector<Cell> candidates = Candidates(position);
    while (placed < count && !candidates.empty()) {
      std::swap(candidates[random.Below(candidates.size())], candidates.back());
      const Cell cell = candidates.back();
      candidates.pop_back();
      if (groups.WouldCut(cell)) continue;
      position.AddWall(cell);
      groups.Join(cell);
      ++placed;
    }
    if (placed == placed_before) {
      return absl::InvalidArgumentError(
          absl::StrCat("rules.random_walls is ", count, ", but only ", placed,
                       " fit without cutting the board apart"));
    }
  }
  return absl::OkStatus();
}

}  // namespace snakepit
