#include "client/cli/terminal/pace.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"

namespace snakepit::cli::terminal {
namespace {

constexpr std::array<uint64_t, 12> kSpeeds = {
    1,  2,   4,   6,
    8,  12,  20,  Pace::kFastestForPeople,
    60, 120, 300, Pace::kFastest};
constexpr uint64_t kTicksPerSecond = 40;
constexpr std::chrono::milliseconds kSlowTick(100);

// A game's length grows with the square of the cells, so this shows a whole one
// in seconds on any board.
uint64_t TurboSpeed(uint64_t cells) {
  return std::max(2 * Pace::kFastest, cells * cells / 40);
}

}  // namespace

bool Pace::Press(Key key) {
  switch (key) {
    case ' ':
    case 'p':
      state_ = is_running() ? State::kPaused : State::kRunning;
      return true;
    case '+':
    case '=':
      SpeedUp();
      return true;
    case '-':
    case '_':
      SlowDown();
      return true;
    case 't':
      if (for_person_) return true;
      is_turbo_ = !is_turbo_;
      if (is_turbo_) state_ = State::kRunning;
      return true;
    default:
      return false;
  }
}

void Pace::SpeedUp() {
  if (for_person_ && speed_ >= kFastestForPeople) return;
  if (speed_ >= kFastest) {
    is_turbo_ = true;
  } else if (!is_turbo_) {
    speed_ = *std::ranges::upper_bound(kSpeeds, speed_);
  }
}

void Pace::SlowDown() {
  if (is_turbo_) {
    is_turbo_ = false;
  } else if (speed_ > kSpeeds.front()) {
    speed_ = *std::prev(std::ranges::lower_bound(kSpeeds, speed_));
  }
}

uint64_t Pace::BeginTick(uint64_t cells) {
  const Clock::time_point now = Clock::now();
  if (!is_running() || now < next_tick_) return 0;
  const uint64_t speed = is_turbo_ ? TurboSpeed(cells) : speed_;
  const uint64_t steps = std::min(
      (speed + kTicksPerSecond - 1) / kTicksPerSecond, most_steps_per_tick_);
  const std::chrono::microseconds length(1'000'000 * steps / speed);
  const bool is_on_time = now - next_tick_ < length / 2;
  next_tick_ = (is_on_time ? next_tick_ : now) + length;
  return steps;
}

void Pace::EndTick(uint64_t steps, Clock::duration took) {
  // A distant server makes even one step slow, and then longer ticks help.
  constexpr uint64_t kAlwaysAllowed = 4;
  most_steps_per_tick_ =
      took < kSlowTick ? 2 * steps : std::max(steps / 2, kAlwaysAllowed);
}

std::string Pace::Describe() const {
  if (is_turbo_) return "turbo";
  return absl::StrCat(speed_, speed_ == 1 ? " step/s" : " steps/s");
}

}  // namespace snakepit::cli::terminal
