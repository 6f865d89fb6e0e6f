// Shares out the board: each cell goes to the snake that can be there first.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_TERRITORY_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_TERRITORY_H_

#include <array>
#include <memory>

#include "server/battle/rules/position.h"

namespace snakepit::battle::duelist {

// What one snake can count on, if all spread out at once and none eats.
struct Territory {
  int cells = 0;
  // Those of its cells that are hazards.
  int hazards = 0;
  int food = 0;
  // The moves to its nearest food, or 0 if it has none.
  int food_distance = 0;
  // Whether it fills its cells before any body makes way.
  bool is_trapped = false;
};

// By seat. Those of removed snakes are left as they are.
using Territories = std::array<Territory, kMaxSeats>;

// Serves the positions of one game. Not thread-safe.
class TerritoryFinder {
 public:
  static std::unique_ptr<TerritoryFinder> For(const Board& board);

  virtual ~TerritoryFinder() = default;

  // Notes the hazards, which do not move within a search.
  virtual void NoteHazards(const Position& position) = 0;

  // Bodies free their cells from the tail on, as the snakes spread. A cell that
  // two reach together goes to the longer one, or else to neither.
  virtual void Find(const Position& position, Territories& territories) = 0;
};

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_TERRITORY_H_
