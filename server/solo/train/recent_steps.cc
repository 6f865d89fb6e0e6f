#include "server/solo/train/recent_steps.h"

#include <algorithm>

namespace snakepit {

RecentSteps::RecentSteps(size_t return_steps, int input_count)
    : ring_(return_steps,
            {.inputs = std::vector<float>(input_count), .result = {}}) {}

void RecentSteps::Add(std::span<const float> inputs, ActionResult result,
                      std::span<const float> next_inputs, bool ends_game,
                      ReplayBuffer& replay) {
  for (size_t i = 0; i < count_; ++i) {
    ActionResult& earlier = FromOldest(i).result;
    earlier.reward += earlier.discount * result.reward;
    earlier.discount *= result.discount;
  }
  Step& newest = FromOldest(count_++);
  std::ranges::copy(inputs, newest.inputs.begin());
  newest.result = result;
  for (; count_ >= (ends_game ? 1 : ring_.size()); --count_, ++oldest_)
    replay.Add(FromOldest(0).inputs, FromOldest(0).result, next_inputs);
}

}  // namespace snakepit
