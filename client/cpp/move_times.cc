#include "snakepit/move_times.h"

#include <algorithm>
#include <cmath>

namespace snakepit::client {
namespace {

constexpr double kBucketsPerDoubling = 40;

}  // namespace

void MoveTimes::Add(std::chrono::nanoseconds time) {
  const auto bucket = static_cast<size_t>(std::lround(
      kBucketsPerDoubling * std::log2(std::max<int64_t>(time.count(), 1))));
  if (bucket >= counts_.size()) counts_.resize(bucket + 1);
  ++counts_[bucket];
  ++moves_;
  worst_ = std::max(worst_, time);
}

void MoveTimes::Add(const MoveTimes& other) {
  counts_.resize(std::max(counts_.size(), other.counts_.size()));
  for (size_t i = 0; i < other.counts_.size(); ++i)
    counts_[i] += other.counts_[i];
  moves_ += other.moves_;
  worst_ = std::max(worst_, other.worst_);
}

std::chrono::nanoseconds MoveTimes::median() const {
  uint64_t seen = 0;
  for (size_t bucket = 0; bucket < counts_.size(); ++bucket) {
    seen += counts_[bucket];
    if (2 * seen < moves_) continue;
    const double time =
        std::exp2(static_cast<double>(bucket) / kBucketsPerDoubling);
    return std::min(worst_, std::chrono::nanoseconds(std::llround(time)));
  }
  return {};
}

}  // namespace snakepit::client
