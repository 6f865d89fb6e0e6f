#include "server/solo/bots/loop/lawnmower.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace snakepit {
namespace {

// The bits of a variant. Variants are tried in numeric order.
constexpr int kReverse = 1;
constexpr int kMirrorY = 2;
constexpr int kMirrorX = 4;
constexpr int kTranspose = 8;

// Empty if the variant would sweep an odd number of rows.
std::vector<Cell> Mow(const Grid& grid, int variant) {
  const bool transpose = (variant & kTranspose) != 0;
  const int columns = transpose ? grid.height() : grid.width();
  const int rows = transpose ? grid.width() : grid.height();
  std::vector<Cell> cells;
  if (rows % 2 != 0) return cells;
  cells.reserve(grid.area());
  const auto visit = [&](int column, int row) {
    Point point = transpose ? Point{row, column} : Point{column, row};
    if ((variant & kMirrorX) != 0) point.x = grid.width() - 1 - point.x;
    if ((variant & kMirrorY) != 0) point.y = grid.height() - 1 - point.y;
    cells.push_back(grid.CellAt(point));
  };
  for (int row = 0; row < rows; ++row) visit(0, row);
  for (int row = rows - 1; row >= 0; --row) {
    for (int i = 1; i < columns; ++i)
      visit(row % 2 == 1 ? i : columns - i, row);
  }
  if ((variant & kReverse) != 0) std::ranges::reverse(cells);
  return cells;
}

}  // namespace

std::optional<Loop> FitLawnmower(const Grid& grid, const Snake& snake) {
  for (int variant = 0; variant < 2 * kTranspose; ++variant) {
    std::vector<Cell> cells = Mow(grid, variant);
    if (cells.empty()) continue;
    Loop loop(grid, std::move(cells));
    if (loop.HoldsInOrder(snake)) return loop;
  }
  return std::nullopt;
}

}  // namespace snakepit
