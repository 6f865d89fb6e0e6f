// Decides when a view plays its next steps, and how many. A tick is one such
// batch of steps: a single step at low speeds, and many in turbo.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_PACE_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_PACE_H_

#include <chrono>
#include <cstdint>
#include <string>

#include "client/cli/terminal/key.h"

namespace snakepit::cli::terminal {

class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  enum class State : uint8_t {
    kRunning,
    kPaused,
    // Waiting for a person's first key.
    kWaiting,
  };

  // In steps a second.
  static constexpr uint64_t kFastestForPeople = 30;
  static constexpr uint64_t kFastest = 1000;

  explicit Pace(uint64_t speed, bool is_turbo = false)
      : speed_(speed), is_turbo_(is_turbo) {}

  State state() const { return state_; }
  void set_state(State state) { state_ = state; }
  bool is_running() const { return state_ == State::kRunning; }
  bool is_turbo() const { return is_turbo_; }
  Clock::time_point next_tick() const { return next_tick_; }

  // Keeps turbo and the high speeds out of reach.
  void set_for_person(bool for_person) { for_person_ = for_person; }

  // Acts on the keys for pause, speed and turbo. False for any other.
  bool Press(Key key);

  // Returns the steps to play now on a board of `cells`, or 0 if it is too
  // early. Lost time is not made up for, so that a delay never makes the snake
  // leap.
  uint64_t BeginTick(uint64_t cells);
  // Notes how long the tick took, to keep ticks short enough for keys to be
  // felt, however slow the bot.
  void EndTick(uint64_t steps, Clock::duration took);

  // "8 steps/s" or "turbo".
  std::string Describe() const;

 private:
  void SpeedUp();
  void SlowDown();

  uint64_t speed_;
  bool is_turbo_;
  bool for_person_ = false;
  State state_ = State::kRunning;
  Clock::time_point next_tick_;
  uint64_t most_steps_per_tick_ = 1;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_PACE_H_
