// The two ways of choosing a jump along a loop.
//
// Both give the move from a place that goes at most `limit` places ahead, or
// the loop's own if the limit is lower. A place may count on into a second lap.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_SHORTCUT_RULES_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_SHORTCUT_RULES_H_

#include <array>
#include <cstdint>
#include <vector>

#include "server/solo/bots/bot.h"
#include "server/solo/bots/loop/loop.h"
#include "server/solo/rules/grid.h"

namespace snakepit {

struct Jump {
  Jump() = default;
  Jump(int places, Direction toward)
      : distance(places),
        direction(toward),
        reason(places > 1 ? Reason::kShortcut : Reason::kFollow) {}

  uint16_t distance;  // Places ahead.
  Direction direction;
  Reason reason;
};

// So many places are looked at together, for the next chance to jump.
inline constexpr int kStretch = 16;

// The forward moves from every place of two laps.
class JumpTable {
 public:
  // A cell has at most two neighbours besides those next to it on the loop.
  // Where it has fewer, the loop's own move stands in.
  struct Row {
    Jump next;
    Jump near;
    Jump far;

    // Chooses the neighbour that is furthest ahead along the loop.
    Jump Longest(int limit) const {
      if (far.distance <= limit) return far;
      return near.distance <= limit ? near : next;
    }
  };

  JumpTable(const Grid& grid, const Loop& loop);

  int loop_size() const { return static_cast<int>(rows_.size() / 2); }
  const Row& operator[](int place) const { return rows_[place]; }

  // These give kStretch places from `place` on: the loop's own moves, and the
  // distances of the shortest jumps that leave it.
  const Direction* moves(int place) const { return &moves_[place]; }
  const int16_t* shortest(int place) const { return &shortest_[place]; }

 private:
  std::vector<Row> rows_;
  std::vector<Direction> moves_;
  std::vector<int16_t> shortest_;
};

// The first move of the shortest forward route to the place at the limit. Of
// equal routes it takes the one whose predecessors are latest in loop order.
class ShortestRoute {
 public:
  // `jumps` must outlive it.
  explicit ShortestRoute(const JumpTable& jumps);

  Jump Choose(int place, int limit);

 private:
  struct Node {
    int steps;
    int predecessor;
    Direction arrival;
  };

  void Restart(int place);
  void ExploreUpTo(int target);
  bool RouteThroughHead(int target);

  const JumpTable& jumps_;
  int size_;
  // The tree of shortest routes from `origin_`, indexed by places ahead of it.
  // The rest of such a route is also the best one from any cell on it, so the
  // tree serves for as long as the head is on the route to the limit.
  int origin_ = 0;
  std::vector<Node> nodes_;
  int explored_ = 0;
  // The latest route by its steps, and how many of them the head has taken.
  std::vector<int> route_;
  int route_steps_ = 0;
  int steps_taken_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_SHORTCUT_RULES_H_
