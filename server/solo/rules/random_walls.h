// Random walls. The order of draws is part of the rules: see docs/rules.md.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_RANDOM_WALLS_H_
#define SNAKEPIT_SERVER_SOLO_RULES_RANDOM_WALLS_H_

#include "absl/status/status.h"
#include "server/common/random.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// Adds `count` walls on free cells, none in front of a head and none that cuts
// open cells off from each other. Fails if no such cell is left.
absl::Status AddRandomWalls(int count, Random random, Position& position);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RULES_RANDOM_WALLS_H_
