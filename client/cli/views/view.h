// The interface of a view, which is a game on the screen, and the loop that
// passes it keys and draws it.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_VIEW_H_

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

  // Acts on a key other than those of Pace, single step and quit.
  virtual absl::Status Press(Key /*key*/, const std::stop_token& /*stop*/) {
    return absl::OkStatus();
  }

  virtual bool CanAdvance() const = 0;
  // Plays up to `steps`. Requires CanAdvance.
  virtual absl::Status Advance(uint64_t steps, const std::stop_token& stop) = 0;

  // Called after each tick, and several times a second between ticks.
  virtual absl::Status Refresh() { return absl::OkStatus(); }

  // Returns what to draw now.
  virtual Scene Describe() const = 0;

 private:
  Pace pace_;
};

// Shows the view until q, an error or an interrupt, which is CANCELLED. Returns
// with the terminal as it was. Requires PrepareTerminal.
absl::Status Show(View& view);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_VIEW_H_
