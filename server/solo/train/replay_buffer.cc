#include "server/solo/train/replay_buffer.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace snakepit {
namespace {

size_t PositionBytes(Vision vision, int input_count) {
  return vision == Vision::kBoard ? (input_count + 7) / 8
                                  : input_count * sizeof(float);
}

}  // namespace

size_t ReplayBuffer::StepBytes(Vision vision, int input_count) {
  return 2 * PositionBytes(vision, input_count) + sizeof(ActionResult);
}

ReplayBuffer::ReplayBuffer(Vision vision, int input_count, size_t capacity)
    : is_bits_(vision == Vision::kBoard),
      input_count_(input_count),
      position_bytes_(PositionBytes(vision, input_count)),
      capacity_(capacity) {
  positions_.reserve(2 * position_bytes_ * capacity);
  results_.reserve(capacity);
}

void ReplayBuffer::Add(std::span<const float> inputs, ActionResult result,
                       std::span<const float> next_inputs) {
  if (size() < capacity_) {
    results_.emplace_back();
    positions_.resize(2 * position_bytes_ * size());
  }
  results_[next_slot_] = result;
  uint8_t* const bytes = &positions_[2 * position_bytes_ * next_slot_];
  Pack(inputs, bytes);
  Pack(next_inputs, bytes + position_bytes_);
  next_slot_ = (next_slot_ + 1) % capacity_;
}

void ReplayBuffer::Sample(size_t count, Random& random, Batch& batch) const {
  batch.inputs.resize(count * input_count_);
  batch.next_inputs.resize(count * input_count_);
  batch.results.resize(count);
  for (size_t i = 0; i < count; ++i) {
    const size_t slot = random.Below(size());
    const uint8_t* const bytes = &positions_[2 * position_bytes_ * slot];
    Unpack(bytes, &batch.inputs[i * input_count_]);
    Unpack(bytes + position_bytes_, &batch.next_inputs[i * input_count_]);
    batch.results[i] = results_[slot];
  }
}

void ReplayBuffer::Pack(std::span<const float> inputs, uint8_t* bytes) const {
  if (!is_bits_) {
    std::memcpy(bytes, inputs.data(), position_bytes_);
    return;
  }
  std::fill_n(bytes, position_bytes_, 0);
  for (size_t i = 0; i < input_count_; ++i) {
    if (inputs[i] != 0) bytes[i / 8] |= 1 << (i % 8);
  }
}

void ReplayBuffer::Unpack(const uint8_t* bytes, float* inputs) const {
  if (!is_bits_) {
    std::memcpy(inputs, bytes, position_bytes_);
    return;
  }
  std::fill_n(inputs, input_count_, 0.0F);
  for (size_t i = 0; i < position_bytes_; ++i) {
    for (unsigned bits = bytes[i]; bits != 0; bits &= bits - 1)
      inputs[8 * i + std::countr_zero(bits)] = 1;
  }
}

}  // namespace snakepit
