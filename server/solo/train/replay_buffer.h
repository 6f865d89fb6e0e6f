// The latest steps of training, from which batches are drawn at random.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_REPLAY_BUFFER_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_REPLAY_BUFFER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/common/random.h"
#include "server/solo/nn/vision.h"

namespace snakepit {

// An action that was taken in training, and what it earned.
struct ActionResult {
  float reward = 0;
  // The weight of the next position's value: 0 if nothing follows.
  float discount = 0;
  uint8_t action = 0;
};

// The steps that one update learns from.
struct Batch {
  // One position after another.
  std::vector<float> inputs;
  std::vector<float> next_inputs;
  std::vector<ActionResult> results;
};

// Grows only as it fills. The inputs of board vision are all 0 or 1, so it
// stores each of those in one bit.
class ReplayBuffer {
 public:
  // Returns the memory that one stored step takes.
  static size_t StepBytes(Vision vision, int input_count);

  ReplayBuffer(Vision vision, int input_count, size_t capacity);

  size_t size() const { return results_.size(); }

  // Stores a step. Once the buffer is full, it replaces the oldest.
  void Add(std::span<const float> inputs, ActionResult result,
           std::span<const float> next_inputs);

  // Fills `batch` with `count` steps, drawn with replacement. The buffer must
  // not be empty.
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
  std::vector<ActionResult> results_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_REPLAY_BUFFER_H_
