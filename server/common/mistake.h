// A move that a review finds fault with, in a solo game or a battle.

#ifndef SNAKEPIT_SERVER_COMMON_MISTAKE_H_
#define SNAKEPIT_SERVER_COMMON_MISTAKE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "server/common/vocabulary.h"

namespace snakepit {

// analysis.proto says what these mean.
struct Mistake {
  enum class Kind : uint8_t {
    kCollision,
    kHeadToHead,
    kDeadEnd,
    kCornered,
    kHunger,
    kWeakMove,
  };

  uint64_t turn = 0;
  Direction played = Direction::kUp;
  std::vector<Direction> better = {};
  Kind kind = Kind::kWeakMove;
  // Each seat's moves in the proof, or else those that the duelist expects.
  std::vector<std::string> line = {};
  bool is_proven = false;
};

// Returns "up" and so on.
const char* WordFor(Direction move);
// Returns "up or left".
std::string WordsFor(const std::vector<Direction>& moves);

// Returns a few sentences. `when` is "On turn" or "After step".
std::string Explain(const Mistake& mistake, const char* when);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_MISTAKE_H_
