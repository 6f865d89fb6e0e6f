// The directions that a person has asked for, one for each coming step, so that
// two quick keys are both obeyed.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_STEERING_QUEUE_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_STEERING_QUEUE_H_

#include <deque>
#include <optional>

#include "client/cli/terminal/key.h"
#include "snakepit/board.h"

namespace snakepit::cli::terminal {

inline std::optional<client::Direction> DirectionOf(Key key) {
  if (key == kUpArrow || key == 'w') return client::Direction::kUp;
  if (key == kRightArrow || key == 'd') return client::Direction::kRight;
  if (key == kDownArrow || key == 's') return client::Direction::kDown;
  if (key == kLeftArrow || key == 'a') return client::Direction::kLeft;
  return std::nullopt;
}

class SteeringQueue {
 public:
  // Ignores a direction that would reverse the snake after those that are
  // queued, and returns false for it.
  bool Add(client::Direction direction, client::Direction heading) {
    const client::Direction before =
        directions_.empty() ? heading : directions_.back();
    const int quarters =
        (4 + static_cast<int>(direction) - static_cast<int>(before)) % 4;
    if (quarters == 2) return false;
    // A held key repeats, and must not crowd out the next direction.
    if (quarters != 0 && directions_.size() < kLongest)
      directions_.push_back(direction);
    return true;
  }

  // Removes and returns the move for the next step.
  client::Direction Take(client::Direction heading) {
    if (directions_.empty()) return heading;
    const client::Direction direction = directions_.front();
    directions_.pop_front();
    return direction;
  }

  void Clear() { directions_.clear(); }

 private:
  // Any more, and the snake would feel late.
  static constexpr size_t kLongest = 3;

  std::deque<client::Direction> directions_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_STEERING_QUEUE_H_
