// The latest steps of training, from which batches are drawn at random.

#ifndef SNAKEPIT_SERVER_TRAIN_REPLAY_BUFFER_H_
#define SNAKEPIT_SERVER_TRAIN_REPLAY_BUFFER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/game/random.h"
#include "server/nn/vision.h"

namespace snakepit {

struct Choice {
  float reward = 0;
  // The weight of the next position's value: 0 if nothing follows.
  float discount = 0;
  uint8_t turn = 0;
};

struct Batch {
  // One position after another.
  std::vector<float> inputs;
  std::vector<float> next_inputs;
  std::vector<Choice> choices;
};

// Keeps board vision at a bit an input, and grows only as it fills.
class ReplayBuffer {
 public:
  static size_t StepBytes(Vision vision, int input_count);

  ReplayBuffer(Vision vision, int input_count, size_t capacity);

  size_t size() const { return choices_.size(); }

  // Once full, it replaces the oldest step.
  void Add(std::span<const float> inputs, Choice choice,
           std::span<const float> next_inputs);

  // Draws with replacement. Requires size() > 0.
  void Sample(size_t count, Random& random, Batch& batch) const;

 private:
  void Pack(std::span<const float> inputs, uint8_t* bytes) const;
  void Unpack(const uint8_t* bytes, float* inputs) const;

  bool is_bits_;
  size_t input_count_;
  size_t position_bytes_;
  size_t capacity_;
  size_t next_slot_ = 0;
  std::vector<uint8_t> positions_;  // Two for each step.
  std::vector<Choice> choices_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRAIN_REPLAY_BUFFER_H_
