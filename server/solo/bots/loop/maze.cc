#include "server/solo/bots/loop/maze.h"

#include <array>
#include <utility>
#include <vector>

namespace snakepit {
namespace {

enum class Passage : uint8_t { kUndecided, kOpen, kShut };

// The walk circles each block. From every cell it has two ways on: along a side
// of its block, or out through that side if the passage there is open.
struct Exits {
  Direction along;
  Direction out;
};

Exits ExitsOf(Point point, bool clockwise) {
  const Direction across =
      (point.y % 2 == 0) == clockwise ? Direction::kRight : Direction::kLeft;
  const Direction upright =
      (point.x % 2 == 0) == clockwise ? Direction::kUp : Direction::kDown;
  const bool across_stays = (across == Direction::kRight) == (point.x % 2 == 0);
  return across_stays ? Exits{across, upright} : Exits{upright, across};
}

class Maze {
 public:
  Maze(const Grid& grid, bool clockwise)
      : grid_(grid),
        blocks_(grid.width() / 2, grid.height() / 2),
        clockwise_(clockwise),
        passages_(blocks_.size()),
        in_tree_(blocks_.size()) {}

  // Opens and shuts passages so that the walk runs along the body. False if the
  // body runs against the walk.
  bool FixPassagesAt(const Snake& snake) {
    for (int i = 1; i < snake.length(); ++i) {
      const Point from = grid_.PointOf(snake.FromTail(i - 1));
      const Direction move =
          Grid::Toward(snake.FromTail(i - 1), snake.FromTail(i));
      const Exits exits = ExitsOf(from, clockwise_);
      if (move != exits.along && move != exits.out) return false;
      Set({BlockOf(from), exits.out},
          move == exits.out ? Passage::kOpen : Passage::kShut);
    }
    return true;
  }

  void GrowFrom(Cell root, Growth growth, Random random) {
    Absorb(BlockOf(grid_.PointOf(root)));
    for (size_t oldest = 0; oldest < frontier_.size(); ++oldest) {
      if (growth == Growth::kPrim) {
        std::swap(frontier_[oldest],
                  frontier_[oldest + random.Below(frontier_.size() - oldest)]);
      }
      Side side = frontier_[oldest];
      const Cell block = Beyond(side);
      if (in_tree_[block]) continue;
      if (growth == Growth::kBreadthFirst)
        side = RandomLinkToTree(block, random);
      Set(side, Passage::kOpen);
      Absorb(block);
    }
  }

  // Empty if fixed passages kept the tree from being one that spans the board.
  std::optional<Loop> Walk() const {
    std::vector<Cell> cells;
    cells.reserve(grid_.area());
    const Cell start = grid_.CellAt({0, 0});
    Cell cell = start;
    do {
      cells.push_back(cell);
      const Point point = grid_.PointOf(cell);
      const Exits exits = ExitsOf(point, clockwise_);
      const bool open = Get({BlockOf(point), exits.out}) == Passage::kOpen;
      cell = grid_.Neighbor(cell, open ? exits.out : exits.along);
    } while (cell != start);
    if (std::ssize(cells) != grid_.area()) return std::nullopt;
    return Loop(grid_, std::move(cells));
  }

 private:
  struct Side {
    Cell block;
    Direction direction;
  };

  Cell BlockOf(Point point) const {
    return blocks_.CellAt({point.x / 2, point.y / 2});
  }
  Cell Beyond(Side side) const {
    return blocks_.Neighbor(side.block, side.direction);
  }
  Passage Get(Side side) const {
    return passages_[side.block][Index(side.direction)];
  }
  void Set(Side side, Passage passage) {
    passages_[side.block][Index(side.direction)] = passage;
    passages_[Beyond(side)][Index(Opposite(side.direction))] = passage;
  }

  // Adds a block to the tree, with all that fixed passages join to it.
  void Absorb(Cell first) {
    in_tree_[first] = true;
    joined_.push_back(first);
    while (!joined_.empty()) {
      const Cell block = joined_.back();
      joined_.pop_back();
      for (const Direction direction : kDirections) {
        const Side side = {block, direction};
        if (in_tree_[Beyond(side)] ||
            !blocks_.Contains(blocks_.PointOf(Beyond(side))))
          continue;
        if (Get(side) == Passage::kUndecided) frontier_.push_back(side);
        if (Get(side) == Passage::kOpen) {
          in_tree_[Beyond(side)] = true;
          joined_.push_back(Beyond(side));
        }
      }
    }
  }

  Side RandomLinkToTree(Cell block, Random& random) const {
    std::array<Side, 4> links{};
    int count = 0;
    for (const Direction direction : kDirections) {
      const Side side = {block, direction};
      if (in_tree_[Beyond(side)] && Get(side) == Passage::kUndecided)
        links[count++] = side;
    }
    return links[random.Below(count)];
  }

  Grid grid_;
  Grid blocks_;
  bool clockwise_;
  std::vector<std::array<Passage, 4>> passages_;
  std::vector<bool> in_tree_;
  std::vector<Side> frontier_;
  std::vector<Cell> joined_;
};

}  // namespace

std::optional<Loop> FitMaze(const Grid& grid, const Snake& snake, Growth growth,
                            Random random) {
  // A body that no maze runs along may still lie in order on one, with gaps. A
  // body of three always does, on one of a maze's two directions.
  for (const bool along_body : {true, false}) {
    for (const bool clockwise : {true, false}) {
      Maze maze(grid, clockwise);
      if (along_body && !maze.FixPassagesAt(snake)) continue;
      maze.GrowFrom(snake.head(), growth, random);
      std::optional<Loop> loop = maze.Walk();
      if (loop.has_value() && loop->HoldsInOrder(snake)) return loop;
    }
  }
  return std::nullopt;
}

}  // namespace snakepit
