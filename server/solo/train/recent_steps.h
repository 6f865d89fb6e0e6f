// Sums the rewards of several steps into one entry of the replay buffer.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_RECENT_STEPS_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_RECENT_STEPS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "server/solo/train/replay_buffer.h"

namespace snakepit {

// With Vision::kSenses a trap looks like a safe position until late, so a
// target that looks one step ahead never carries the blame back to the move
// that set the trap. Multi-step returns do. Allocates only when constructed.
class RecentSteps {
 public:
  RecentSteps(size_t return_steps, int input_count);

  // Notes a step, with the `result` of that step alone. Each step goes to
  // `replay` once the rewards of `return_steps` steps are summed into it, or
  // when its game ends.
  void Add(std::span<const float> inputs, ActionResult result,
           std::span<const float> next_inputs, bool ends_game,
           ReplayBuffer& replay);

 private:
  struct Step {
    std::vector<float> inputs;
    ActionResult result;
  };

  Step& FromOldest(size_t index) {
    return ring_[(oldest_ + index) % ring_.size()];
  }

  std::vector<Step> ring_;
  size_t oldest_ = 0;
  size_t count_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_RECENT_STEPS_H_
