// A game on the screen, and the loop that keeps it there.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_VIEW_H_

#include <cstdint>
#include <stop_token>

#include "absl/status/status.h"
#include "client/cli/terminal/key.h"
#include "client/cli/terminal/pace.h"
#include "client/cli/terminal/scene.h"

namespace snakepit::cli::terminal {

// Its methods run on one thread, which is not the one that draws, so they may
// wait for a server or a bot. An error from any of them closes the view.
class View {
 public:
  explicit View(const Pace& pace) : pace_(pace) {}
  virtual ~View() = default;

  Pace& pace() { return pace_; }
  const Pace& pace() const { return pace_; }

  // For keys other than those of Pace, single step and quit.
  virtual absl::Status Press(Key key, const std::stop_token& stop) = 0;

  virtual bool CanAdvance() const = 0;
  // Plays up to `steps`. Requires CanAdvance.
  virtual absl::Status Advance(uint64_t steps, const std::stop_token& stop) = 0;

  // Called after each turn, and several times a second between turns.
  virtual absl::Status Refresh() = 0;

  virtual Scene Describe() const = 0;

 private:
  Pace pace_;
};

// Shows the view until q, an error or an interrupt, which is CANCELLED. Returns
// with the terminal as it was. Requires PrepareTerminal.
absl::Status Show(View& view);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_VIEW_H_
