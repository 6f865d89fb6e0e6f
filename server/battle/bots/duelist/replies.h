// The moves that the duelist's search tries for its rivals. Among several, one
// at a time chooses, while the others make an obvious move. That keeps the tree
// narrow at any table.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_REPLIES_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_REPLIES_H_

#include <algorithm>
#include <bit>
#include <boost/container/static_vector.hpp>
#include <cstdint>

#include "server/battle/bots/duelist/world.h"

namespace snakepit::battle::duelist {

// One with only obvious moves, and the other moves of about four rivals.
inline constexpr int kMostReplies = 10;
using Replies = boost::container::static_vector<PackedMoves, kMostReplies>;

// Returns a bit for each move into one of the `open` cells, or else for one.
template <typename Set>
uint32_t MovesOf(const World<Set>& world, const Set& open, int snake) {
  return std::max(world.MovesInto(open, world.head(snake)), 1U);
}

// Returns how much a snake would like to move to a cell. Rivals that blundered
// would make every line look better the further it is searched.
template <typename Set>
int AppealOf(const World<Set>& world, const Set& open, int snake, Square to) {
  constexpr int kSight = 5;
  const Terrain<Set>& terrain = world.terrain();
  Set in_sight = terrain.only[to];
  int nearness_of_food = 0;
  for (int step = 0; step < kSight; ++step) {
    nearness_of_food += (in_sight & world.food()).IsEmpty() ? 0 : 1;
    in_sight |= terrain.Around(in_sight) & open;
  }
  const int room = in_sight.Count();
  if (room <= kSight) return room;
  bool is_threatened = false;
  for (int other = 0; other < world.snakes(); ++other) {
    is_threatened |=
        other != snake && world.body(other).is_alive() &&
        world.body(other).length() >= world.body(snake).length() &&
        terrain.board.MovesApart(PointOf(to), PointOf(world.head(other))) == 1;
  }
  return room + 10 * nearness_of_food + (is_threatened ? 0 : 30) +
         (terrain.damage[to] > 0 ? 0 : 15);
}

template <typename Set>
int ObviousMove(const World<Set>& world, const Set& open, int snake) {
  uint32_t moves = MovesOf(world, open, snake);
  int best = std::countr_zero(moves);
  // A lone rival tries all of its moves anyway.
  if (world.living() == 2 || std::has_single_bit(moves)) return best;
  const auto& neighbors = world.terrain().neighbors[world.head(snake)];
  for (int best_appeal = 0; moves != 0; moves &= moves - 1) {
    const int move = std::countr_zero(moves);
    const int appeal = AppealOf(world, open, snake, neighbors[move]);
    if (appeal > best_appeal) best = move;
    best_appeal = std::max(best_appeal, appeal);
  }
  return best;
}

// `open` is world.OpenCells().
template <typename Set>
Replies ListReplies(const World<Set>& world, const Set& open) {
  const Snakes rivals = world.RivalsByDistance();
  PackedMoves obvious = 0;
  for (const int snake : rivals)
    obvious = WithMove(obvious, snake, ObviousMove(world, open, snake));
  Replies replies = {obvious};
  for (const int snake : rivals) {
    uint32_t others =
        MovesOf(world, open, snake) & ~(1U << MoveOf(obvious, snake));
    for (; others != 0 && replies.size() < kMostReplies; others &= others - 1)
      replies.push_back(WithMove(obvious, snake, std::countr_zero(others)));
  }
  return replies;
}

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_REPLIES_H_
