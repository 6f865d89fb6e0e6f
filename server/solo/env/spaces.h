// Observations and actions as a client's learner gets them.

#ifndef SNAKEPIT_SERVER_SOLO_ENV_SPACES_H_
#define SNAKEPIT_SERVER_SOLO_ENV_SPACES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/solo/env/pictures.h"
#include "server/solo/nn/vision.h"

namespace snakepit {

// Whether an action is relative to the snake's heading (3 choices), or is a
// direction on the board (4 choices).
enum class ActionSet : uint8_t { kRelative, kDirections };

// Encodes what the player sees and decodes what it does, on boards of one size.
// Not thread-safe.
class Spaces {
 public:
  Spaces(Vision vision, ActionSet actions, const Grid& grid);

  // Returns how many numbers one observation has.
  int observation_size() const { return size_; }
  // Returns the sides of the array that they form, outermost first.
  const std::vector<int>& shape() const { return shape_; }
  // Returns the greatest that a number can be. The least is 0.
  int max_value() const { return max_value_; }
  // Returns the size of a packed observation.
  size_t observation_bytes() const {
    return size_ * (packs_bytes_ ? 1 : sizeof(float));
  }
  // Returns whether a number is packed as a byte, rather than as a float.
  bool packs_bytes() const { return packs_bytes_; }
  int action_count() const {
    return actions_ == ActionSet::kRelative ? kActionCount : kDirections.size();
  }

  // Returns the move that `action`, from 0 to action_count() - 1, stands for.
  Direction MoveOf(int action, const Position& position) const {
    return MoveOf(action, position.player().heading());
  }

  // Writes the observation of `position` to observation_bytes() bytes, which
  // must be 0 and aligned for a float.
  void WriteObservation(const Position& position, char* packed);
  // Writes a byte for each action: 1 if it is safe, and otherwise 0.
  void WriteMask(const Position& position, char* packed) const;

  // These do the same at the end of `packed`.
  void AppendObservation(const Position& position, std::string& packed);
  void AppendMask(const Position& position, std::string& packed) const;

 private:
  Direction MoveOf(int action, Direction heading) const {
    return actions_ == ActionSet::kRelative ? DirectionOfAction(heading, action)
                                            : kDirections[action];
  }

  ActionSet actions_;
  bool packs_bytes_;
  std::vector<int> shape_;
  int size_;
  int max_value_ = 1;
  // A picture has the first of these, and any other vision the other two.
  std::optional<Painter> painter_;
  std::optional<Observer> observer_;
  std::vector<float> inputs_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_ENV_SPACES_H_
