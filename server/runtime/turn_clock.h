// The one clock by which the server times players. It runs only while the
// server attends to them, so a busy or suspended server charges nobody for its
// delay.

#ifndef SNAKEPIT_SERVER_RUNTIME_TURN_CLOCK_H_
#define SNAKEPIT_SERVER_RUNTIME_TURN_CLOCK_H_

#include <algorithm>
#include <chrono>

namespace snakepit {

// Whoever waits for the answers advances it about every kTick, and tests
// advance it as they please. Not thread-safe.
class TurnClock {
 public:
  using Duration = std::chrono::steady_clock::duration;
  using Time = std::chrono::steady_clock::time_point;

  static constexpr Duration kTick = std::chrono::milliseconds(4);

  Time now() const { return now_; }

  // Of a long gap between two ticks, all but the start is the server's own
  // delay.
  void Advance(Duration elapsed) { now_ += std::min(elapsed, kLongestStep); }

  // Returns a time that is no sooner than `allowed` from now, however much of
  // the present tick has passed.
  Time After(Duration allowed) const { return now_ + kLongestStep + allowed; }

 private:
  static constexpr Duration kLongestStep = 2 * kTick;

  Time now_ = {};
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_TURN_CLOCK_H_
