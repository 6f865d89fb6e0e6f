// All that tells the champion's efforts apart. Budgets count nodes, never
// time.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_SETTINGS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_SETTINGS_H_

#include <cstddef>
#include <cstdint>

#include "server/solo/bots/champion/planner.h"
#include "server/solo/rules/position.h"

namespace snakepit::champion {

enum class Effort : uint8_t { kLow, kNormal, kHigh };

// How routes are chosen on one kind of streets. Without weights, that kind is
// not used.
struct Routing {
  Planning planning = {};
  // How many of the best routes the Lookahead compares; at most 32.
  int finalists = 1;
  // How it plans the routes of its trials.
  Planning trials = {};
};

struct Settings {
  Routing one_way = {};
  Routing two_way = {};
  // A shorter snake ignores the one-way streets, and plans by `opening`.
  int opening_length = 0;
  Routing opening = {};
  // When so few cells are left, it leaves them for good, and plans by `ending`.
  int ending_cells = 0;
  Routing ending = {};
};

// Returns the settings for the board of `position`. Changing any of them makes
// a new revision.
Settings SettingsFor(Effort effort, const Position& position);

// Returns the most memory that the bot takes for each cell of any board.
size_t BytesPerCell(Effort effort);

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_SETTINGS_H_
