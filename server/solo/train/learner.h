// Q-learning on batches: the loss, its gradient and the optimizer.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_LEARNER_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_LEARNER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/nn/adam.h"
#include "server/solo/nn/network.h"
#include "server/solo/train/replay_buffer.h"

namespace snakepit {

// Runs a network on many positions at once, forward and backward. Its rounding
// may differ between builds, so only training uses it. Does not allocate once
// its buffers have grown.
class BatchPass {
 public:
  // Takes the inputs of one position after another, and returns their outputs
  // in the same order. They are valid until the next call.
  std::span<const float> Forward(const Network& network,
                                 std::span<const float> inputs);

  // Returns the mean over the batch of half the squared difference between the
  // value of each chosen action and its target, and fills in its `gradient`.
  double Backward(const Network& network, const Batch& batch,
                  std::span<const float> targets, std::span<float> gradient);

 private:
  // For each layer after the inputs.
  std::vector<std::vector<float>> units_;
  std::vector<float> errors_;
  std::vector<float> earlier_errors_;
};

// Improves a network, one batch of remembered steps at a time. Not thread-safe.
class Learner {
 public:
  struct Options {
    float learning_rate;
    uint32_t updates_per_target;
  };

  Learner(const Network& network, Options options);

  // The network that is being trained.
  const Network& online() const { return online_; }
  // A moving average of it, which smooths out the noise of single updates.
  const Network& average() const { return average_; }

  // Takes one step of the Adam optimizer toward the target network's estimates,
  // and returns the loss before that step.
  double Update(const Batch& batch);

 private:
  void FindTargets(const Batch& batch);

  Options options_;
  Network online_;
  Network target_;
  Network average_;
  uint64_t updates_ = 0;
  BatchPass pass_;
  std::vector<float> targets_;
  std::vector<float> gradient_;
  Adam adam_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_LEARNER_H_
