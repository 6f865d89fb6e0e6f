#include "server/solo/bots/loop/shortcut_rules.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace snakepit {

JumpTable::JumpTable(const Grid& grid, const Loop& loop)
    : rows_(size_t{2} * loop.size()) {
  for (int place = 0; place < loop.size(); ++place) {
    const Jump next = {1, loop.Moves(place, 1)[0]};
    Row row = {next, next, next};
    for (const Direction direction : kDirections) {
      const Cell neighbor = grid.Neighbor(loop.cells()[place], direction);
      const int other = loop.PlaceOf(neighbor);
      const bool on_board = loop.cells()[other] == neighbor;
      const int distance = loop.Ahead(place, other);
      if (!on_board || distance == 1 || distance == loop.size() - 1) continue;
      row.near = {distance, direction};
      if (row.near.distance > row.far.distance) std::swap(row.near, row.far);
    }
    rows_[place] = rows_[place + loop.size()] = row;
  }
  for (size_t place = 0; place < rows_.size() + kStretch; ++place) {
    const auto [next, near, far] = rows_[place % rows_.size()];
    moves_.push_back(next.direction);
    shortest_.push_back(near.distance > 1  ? near.distance
                        : far.distance > 1 ? far.distance
                                           : INT16_MAX);
  }
}

ShortestRoute::ShortestRoute(const JumpTable& jumps)
    : jumps_(jumps), size_(jumps.loop_size()), nodes_(size_), route_(size_) {
  Restart(0);
}

Jump ShortestRoute::Choose(int place, int limit) {
  if (limit <= 1) return jumps_[place].next;
  if (place >= size_) place -= size_;
  const int head = route_[steps_taken_];
  const bool head_is_on_tree =
      origin_ + head == place || origin_ + head == place + size_;
  if (!head_is_on_tree || head + limit >= size_ ||
      !RouteThroughHead(head + limit)) {
    Restart(place);
    RouteThroughHead(limit);
  }
  const int from = route_[steps_taken_];
  const int to = route_[++steps_taken_];
  return {to - from, nodes_[to].arrival};
}

void ShortestRoute::Restart(int place) {
  origin_ = place;
  std::ranges::fill(nodes_,
                    Node{std::numeric_limits<int>::max(), 0, Direction::kUp});
  nodes_[0].steps = 0;
  explored_ = route_[0] = route_steps_ = steps_taken_ = 0;
}

void ShortestRoute::ExploreUpTo(int target) {
  for (; explored_ < target; ++explored_) {
    const JumpTable::Row& row = jumps_[origin_ + explored_];
    const int steps = nodes_[explored_].steps + 1;
    for (const Jump jump : {row.next, row.near, row.far}) {
      const int to = explored_ + jump.distance;
      if (to < size_ && steps <= nodes_[to].steps)
        nodes_[to] = {steps, explored_, jump.direction};
    }
  }
}

bool ShortestRoute::RouteThroughHead(int target) {
  ExploreUpTo(target);
  // Walks back only until it meets the previous route.
  for (int node = target;; node = nodes_[node].predecessor) {
    const int steps = nodes_[node].steps;
    if (steps <= route_steps_ && route_[steps] == node) {
      route_steps_ = nodes_[target].steps;
      return steps >= steps_taken_;
    }
    if (steps <= steps_taken_) return false;
    route_[steps] = node;
  }
}

}  // namespace snakepit
