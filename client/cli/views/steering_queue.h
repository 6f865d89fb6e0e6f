// The turns that a person has asked for, one for each coming step.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_TURN_QUEUE_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_TURN_QUEUE_H_

#include <deque>

#include "snakepit/board.h"

namespace snakepit::cli::terminal {

class TurnQueue {
 public:
  // Ignores a turn that would reverse the snake once the turns before it are
  // made, and returns false for it.
  bool Add(client::Direction turn, client::Direction heading) {
    const client::Direction before = turns_.empty() ? heading : turns_.back();
    const int quarters =
        (4 + static_cast<int>(turn) - static_cast<int>(before)) % 4;
    if (quarters == 2) return false;
    // A held key repeats, and must not crowd out the next turn.
    if (quarters != 0 && turns_.size() < kLongest) turns_.push_back(turn);
    return true;
  }

  // The move for the next step.
  client::Direction Take(client::Direction heading) {
    if (turns_.empty()) return heading;
    const client::Direction turn = turns_.front();
    turns_.pop_front();
    return turn;
  }

  void Clear() { turns_.clear(); }

 private:
  // Any more, and the snake would feel late.
  static constexpr size_t kLongest = 3;

  std::deque<client::Direction> turns_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_TURN_QUEUE_H_
