// Observations and actions as a client's learner gets them.

#ifndef SNAKEPIT_SERVER_ENV_SPACES_H_
#define SNAKEPIT_SERVER_ENV_SPACES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "server/nn/vision.h"

namespace snakepit {

enum class ActionSet : uint8_t { kTurns, kDirections };

// For the player, on boards of one size. Not thread-safe.
class Spaces {
 public:
  Spaces(Vision vision, ActionSet actions, const Grid& grid);

  int observation_size() const { return static_cast<int>(inputs_.size()); }
  // Whether a number is packed as a byte, rather than as a float.
  bool packs_bytes() const { return packs_bytes_; }
  int action_count() const {
    return actions_ == ActionSet::kTurns ? kTurnCount : kDirections.size();
  }

  // Requires 0 <= action < action_count().
  Direction MoveOf(int action, const Position& position) const;

  void AppendObservation(const Position& position, std::string& packed);
  // A byte for each action: 1 if it is safe.
  void AppendMask(const Position& position, std::string& packed) const;

 private:
  ActionSet actions_;
  bool packs_bytes_;
  Observer observer_;
  std::vector<float> inputs_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ENV_SPACES_H_
