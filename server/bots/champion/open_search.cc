#include "server/bots/champion/open_search.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace snakepit::champion {
namespace {

constexpr int kNever = 1 << 20;
constexpr int kCostUnit = 256;
// Cells that one call may pass over, which keeps it short on large boards.
constexpr int kOpenCellBudget = 1 << 20;

bool Has(const uint8_t* bits, Cell cell) {
  return ((bits[cell >> 3] >> (cell & 7)) & 1) != 0;
}

}  // namespace

OpenSearch::OpenSearch(const Grid& grid)
    : grid_(grid),
      around_{-grid.stride(), 1 - grid.stride(), 1,  grid.stride() + 1,
              grid.stride(),  grid.stride() - 1, -1, -grid.stride() - 1},
      opens_(grid.size()),
      to_go_(grid.size()),
      obstacles_(grid.size()),
      obstacle_bits_(grid.size()),
      routes_at_cell_(grid.size()) {}

std::span<const Route> OpenSearch::Find(const Position& position,
                                        Breadth breadth) {
  const Snake& snake = position.player();
  breadth_ = breadth;
  head_ = snake.head();
  length_ = snake.length();
  empty_count_ = position.open_count() - length_;
  for (Cell cell = 0; cell < grid_.size(); ++cell)
    opens_[cell] = position.tile(cell) == Tile::kWall ? kNever : 0;
  body_.clear();
  for (int i = 0; i < length_; ++i) {
    body_.push_back(snake.FromTail(i));
    opens_[snake.FromTail(i)] = i + 1;
  }
  visited_.resize(breadth.beam * grid_.size() / 8);
  next_visited_.resize(visited_.size());
  route_cells_.clear();
  found_.clear();

  due_ = kNever;
  const Point head = grid_.PointOf(head_);
  for (const Cell apple : position.apples()) {
    const Point point = grid_.PointOf(apple);
    due_ =
        std::min(due_, std::abs(point.x - head.x) + std::abs(point.y - head.y));
  }
  int tried = 0;
  for (int spent = 0; tried < breadth.lengths && due_ <= empty_count_ &&
                      spent < kOpenCellBudget;
       due_ += 2, spent += grid_.size()) {
    if (!MarkWays(position, false)) continue;
    NumberObstacles();
    if (!MarkWays(position, true)) continue;
    RunBeam();
    spent += (breadth.beam + breadth.routes) * grid_.size();
    if (!found_.empty()) ++tried;
  }

  std::ranges::sort(found_, {}, [](const Found& found) {
    return std::pair(found.cost, found.start);
  });
  routes_.clear();
  for (const Found& found : found_)
    routes_.emplace_back(&route_cells_[found.start], found.length);
  return routes_;
}

// An obstacle is walls and body that touch, if only at a corner, at step due_.
void OpenSearch::NumberObstacles() {
  obstacles_.Reset();
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (opens_[cell] < due_) continue;
    for (const int i : {6, 7, 0, 1}) {
      const Cell side = cell + around_[i];
      if (side >= 0 && opens_[side] >= due_) obstacles_.Join(side, cell);
    }
  }
  // Two obstacles that share a bit only cost a route now and then.
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (opens_[cell] >= due_) obstacle_bits_[cell] = obstacles_.Find(cell) % 61;
  }
}

bool OpenSearch::MarkWays(const Position& position, bool mind_splits) {
  std::ranges::fill(to_go_, kNever);
  queue_ = position.apples();
  for (const Cell apple : queue_) to_go_[apple] = 0;
  bool reached = false;
  for (size_t i = 0; i < queue_.size(); ++i) {
    const Cell cell = queue_[i];
    const int to_go = to_go_[cell] + 1;
    for (const Direction direction : kDirections) {
      const Cell from = grid_.Neighbor(cell, direction);
      reached |= from == head_;
      if (to_go_[from] != kNever || std::max(1, opens_[from]) + to_go > due_)
        continue;
      uint64_t joined = uint64_t{1} << obstacle_bits_[head_];
      if (mind_splits && Splits(from, cell, nullptr, joined)) continue;
      to_go_[from] = to_go;
      queue_.push_back(from);
    }
  }
  return reached;
}

bool OpenSearch::IsTaken(Cell cell, const uint8_t* visited) const {
  return opens_[cell] >= due_ || (visited != nullptr && Has(visited, cell));
}

// Whether the move cuts the empty cells in two, by touching an obstacle that
// the route is joined to already. Adds those that it touches to `joined`.
bool OpenSearch::Splits(Cell from, Cell to, const uint8_t* visited,
                        uint64_t& joined) const {
  // A short snake will have left the start of its route.
  if (length_ < due_) return false;
  const int back = 2 * Index(Grid::Toward(to, from));
  std::array<bool, 9> taken = {};
  taken[0] = taken[8] = true;
  for (int i = 1; i < 8; ++i)
    taken[i] = IsTaken(to + around_[(back + i) % 8], visited);
  // An empty corner between two taken sides is no way past.
  for (int i = 1; i < 8; i += 2) taken[i] |= taken[i - 1] && taken[i + 1];
  int first = 1;
  int last = 7;
  while (first < 8 && taken[first]) ++first;
  while (last > first && taken[last]) --last;
  uint64_t touched = 0;
  for (int i = first; i < last; ++i) {
    const Cell side = to + around_[(back + i) % 8];
    if (opens_[side] >= due_) {
      touched |= uint64_t{1} << obstacle_bits_[side];
    } else if (IsTaken(side, visited)) {
      return true;
    }
  }
  const bool splits = (touched & joined) != 0;
  joined |= touched;
  return splits;
}

bool OpenSearch::LeavesDeadEnd(Cell from, Cell to,
                               const uint8_t* visited) const {
  if (length_ < due_) return false;
  return std::ranges::any_of(kDirections, [&](Direction direction) {
    const Cell side = grid_.Neighbor(from, direction);
    if (side == to || IsTaken(side, visited)) return false;
    return std::ranges::count_if(kDirections, [&](Direction onward) {
             const Cell way = grid_.Neighbor(side, onward);
             return !IsTaken(way, visited) || opens_[way] == due_;
           }) < 2;
  });
}

void OpenSearch::RunBeam() {
  const int bytes = grid_.size() / 8;
  nodes_.assign(1, {.parent = -1,
                    .snugness = 0,
                    .cell = head_,
                    .slot = 0,
                    .joined = uint64_t{1} << obstacle_bits_[head_]});
  std::fill_n(visited_.begin(), bytes, 0);
  visited_[head_ >> 3] |= 1 << (head_ & 7);
  int first = 0;
  for (int step = 1; first < std::ssize(nodes_); ++step) {
    children_.clear();
    const int end = static_cast<int>(nodes_.size());
    for (int i = first; i < end; ++i) Extend(i, i - first, step);
    first = end;
    std::ranges::sort(children_, {}, [](const Node& node) {
      return std::tuple(-node.snugness, node.slot, node.cell);
    });
    int kept = 0;
    int arrived = 0;
    for (const Node& child : children_) {
      if (to_go_[child.cell] == 0) {
        if (step + 1 >= due_ && arrived++ < breadth_.routes)
          AddRoute(child, step);
      } else if (kept < breadth_.beam &&
                 routes_at_cell_[child.cell] < breadth_.per_cell) {
        ++routes_at_cell_[child.cell];
        uint8_t* visited = &next_visited_[kept++ * bytes];
        std::copy_n(&visited_[child.slot * bytes], bytes, visited);
        visited[child.cell >> 3] |= 1 << (child.cell & 7);
        nodes_.push_back(child);
      }
    }
    for (const Node& child : children_) routes_at_cell_[child.cell] = 0;
    visited_.swap(next_visited_);
  }
}

void OpenSearch::Extend(int index, int slot, int step) {
  const Node& node = nodes_[index];
  const uint8_t* visited = &visited_[slot * grid_.size() / 8];
  for (const Direction direction : kDirections) {
    const Cell to = grid_.Neighbor(node.cell, direction);
    uint64_t joined = node.joined;
    const bool reverses = step == 1 && to == body_[length_ - 2];
    if (opens_[to] > step || step + to_go_[to] > due_ || Has(visited, to) ||
        reverses || Splits(node.cell, to, visited, joined) ||
        LeavesDeadEnd(node.cell, to, visited)) {
      continue;
    }
    int snugness = node.snugness;
    for (const Direction side : kDirections)
      snugness += IsTaken(grid_.Neighbor(to, side), visited) ? 1 : 0;
    children_.push_back({index, snugness, to, slot, joined});
  }
}

void OpenSearch::AddRoute(const Node& last, int length) {
  const int start = static_cast<int>(route_cells_.size());
  route_cells_.resize(start + length);
  auto out = route_cells_.rbegin();
  for (const Node* node = &last; node->parent >= 0;
       node = &nodes_[node->parent]) {
    *out++ = node->cell;
  }
  found_.push_back({int64_t{length} * kCostUnit +
                        MeanTravel(Route(route_cells_).subspan(start)),
                    start, length});
}

// The mean steps from the route's end to an empty cell, waiting where needed.
int64_t OpenSearch::MeanTravel(Route route) {
  later_body_ = body_;
  later_body_.insert(later_body_.end(), route.begin(), route.end());
  const Route body = Route(later_body_).last(length_ + 1);
  later_opens_ = opens_;
  for (const Cell cell : body_) later_opens_[cell] = 0;
  for (int i = 0; i <= length_; ++i) later_opens_[body[i]] = i + 1;
  steps_.assign(grid_.size(), kNever);
  queue_.assign(1, body.back());
  steps_[body.back()] = 0;
  int left = empty_count_ - 1;
  int64_t sum = 0;
  size_t done = 0;
  for (int step = 1; left > 0 && step <= empty_count_; ++step) {
    sum += left;
    for (const size_t end = queue_.size(); done < end; ++done) {
      for (const Direction direction : kDirections) {
        const Cell to = grid_.Neighbor(queue_[done], direction);
        if (steps_[to] != kNever || later_opens_[to] > step) continue;
        steps_[to] = step;
        queue_.push_back(to);
        if (later_opens_[to] == 0) --left;
      }
    }
    if (step > length_ || steps_[body[step - 1]] != kNever) continue;
    const Cell tail = body[step - 1];
    if (std::ranges::any_of(kDirections, [&](Direction direction) {
          return steps_[grid_.Neighbor(tail, direction)] < step;
        })) {
      steps_[tail] = step;
      queue_.push_back(tail);
    }
  }
  return sum * kCostUnit / std::max(1, empty_count_ - 1);
}

}  // namespace snakepit::champion
