// How the champion plays while it has no witness (see champion.h): it goes for
// apples that look safe, and otherwise stays alive.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_FORAGER_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_FORAGER_H_

#include <cstdint>
#include <vector>

#include "server/solo/bots/bot.h"
#include "server/solo/bots/search/pathfinder.h"

namespace snakepit::champion {

// Plays any position as either snake, a move at a time, and promises nothing.
// Does not allocate once its buffers have grown.
class Forager {
 public:
  explicit Forager(const Seat& seat);

  Plan Think(const Position& position);

 private:
  // What a snake can reach before the other one.
  struct Territory {
    int cells = 0;
    // Steps to the nearest apple in it; 0 without one.
    int to_apple = 0;
    // Whether it can get behind a tail, and so keep moving.
    bool has_way_out = false;
  };

  Plan PlayAlone(const Position& position);
  Plan PlayAgainstRival(const Position& position);
  Territory TerritoryAfter(const Position& position, Direction move);

  int snake_;
  Random random_;
  Pathfinder pathfinder_;
  int length_ = 0;
  // Moves since the snake last ate.
  int64_t moves_since_apple_ = 0;
  std::vector<int> opens_;
  std::vector<int> steps_;
  std::vector<bool> is_ours_;
  std::vector<Cell> queue_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_FORAGER_H_
