// How long a bot of your own took for its moves.

#ifndef SNAKEPIT_MOVE_TIMES_H_
#define SNAKEPIT_MOVE_TIMES_H_

#include <chrono>
#include <cstdint>
#include <vector>

namespace snakepit::client {

// Takes a few kilobytes, however many moves it holds. Not thread-safe.
class MoveTimes {
 public:
  void Add(std::chrono::nanoseconds time);
  void Add(const MoveTimes& other);

  uint64_t moves() const { return moves_; }
  // Within 1%. Both are 0 without any moves.
  std::chrono::nanoseconds median() const;
  std::chrono::nanoseconds worst() const { return worst_; }

 private:
  // Moves by the logarithm of their time.
  std::vector<uint64_t> counts_;
  uint64_t moves_ = 0;
  std::chrono::nanoseconds worst_{0};
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_MOVE_TIMES_H_
