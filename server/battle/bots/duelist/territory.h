// Shares out the board: each cell goes to the snake that can be there first.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_TERRITORY_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_TERRITORY_H_

#include <algorithm>
#include <array>
#include <span>

#include "server/battle/bots/duelist/world.h"

namespace snakepit::battle::duelist {

// The numbers of moves after which a territory's size is noted.
inline constexpr std::array kMilestones = {2, 4, 7};

// What one snake can count on, if all spread out at once and none eats.
template <typename Set>
struct Territory {
  explicit Territory(int owner) : snake(owner) {}

  int snake;
  Set cells;
  std::array<int, kMilestones.size()> early_sizes = {};
  // The moves to its nearest food, or 0 if it has none.
  int food_distance = 0;
  // The fewest cells that it has to spare while it waits for a body to pass.
  // Below 0, it is trapped.
  int slack = kMaxArea;
};

// Bodies free their cells from the tail on, as the snakes spread. A cell that
// two reach together goes to the longer one, or else to neither. `territories`
// names the living snakes, longest first. With their count known, the compiler
// unrolls the loops over them.
template <typename Set, size_t kExtent>
void Spread(const World<Set>& world,
            std::span<Territory<Set>, kExtent> territories) {
  const Terrain<Set>& terrain = world.terrain();
  const bool tails_move = !IsConstrictor(terrain.mode);
  // Who gets a cell later than this says little, unless room is short.
  const int horizon = terrain.board.width() + terrain.board.height() - 6;
  const size_t count = territories.size();
  Set open = terrain.ground - world.occupied();
  for (int step = 1, milestone = 0;; ++step) {
    for (const Territory<Set>& territory : territories) {
      const Body& body = world.body(territory.snake);
      const int freed = body.tail + step - 1 - body.stacked;
      if (tails_move && freed >= body.tail && freed <= body.head)
        open |= terrain.only[terrain.trails[territory.snake][freed]];
    }
    // All its cells spread, not only the new ones: a snake can wait in them.
    const auto reach = [&](const Territory<Set>& territory) {
      if (step == 1)
        return terrain.Around(terrain.only[world.head(territory.snake)]);
      return territory.slack < 0 ? Set() : terrain.Around(territory.cells);
    };
    bool goes_on = step < kMilestones.back();
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
      Territory<Set>& territory = territories[i];
      const int length = world.body(territory.snake).length();
      const auto has_equal = [&](size_t other) {
        return other < count &&
               world.body(territories[other].snake).length() == length;
      };
      Set won = reach(territory) & open;
      open -= won;
      for (size_t other = i + 1; has_equal(other); ++other)
        won -= reach(territories[other]);
      territory.cells |= won;
      if (territory.food_distance == 0 && !(won & world.food()).IsEmpty())
        territory.food_distance = step;
      const bool has_grown = !won.IsEmpty();
      if (has_grown && (step < horizon || !tails_move)) {
        goes_on = true;
      } else if (const int room = territory.cells.Count();
                 tails_move && room < length && territory.slack >= 0) {
        if (!has_grown)
          territory.slack = std::min(territory.slack, room - step);
        goes_on = true;
      }
    }
    if (milestone < std::ssize(kMilestones) && step == kMilestones[milestone]) {
      for (Territory<Set>& territory : territories)
        territory.early_sizes[milestone] = territory.cells.Count();
      ++milestone;
    }
    if (!goes_on) return;
  }
}

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_TERRITORY_H_
