// The terminal itself: the only part that sees curses.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_SCREEN_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_SCREEN_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/terminal/canvas.h"
#include "client/cli/terminal/key.h"
#include "client/cli/terminal/signal_guard.h"

// Curses' own name for a terminal.
struct screen;

namespace snakepit::cli::terminal {

// Checks that there is a terminal to draw on, and adopts its locale. Call it
// before any thread starts. `instead` names a command that needs no terminal.
absl::Status PrepareTerminal(const std::string& command,
                             const std::string& instead);

// Holds the whole terminal while it lives. For one thread only.
class Screen {
 public:
  // Requires PrepareTerminal. `seat_colors` are as in Scene.
  static absl::StatusOr<std::unique_ptr<Screen>> Open(
      const std::vector<std::string>& seat_colors);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  Extent extent() const;
  // Sends only what has changed.
  void Draw(const Canvas& canvas);

  // All keys that have arrived, once there is one or `patience` is over. Fails
  // if the terminal is gone.
  absl::StatusOr<std::vector<Key>> ReadKeys(std::chrono::milliseconds patience);

  // Whether Ctrl-Z was pressed since the last call.
  bool TakeSuspendRequest() { return signals_.TakeSuspendRequest(); }
  // Hands the terminal to the shell, and returns when it is ours again.
  void Suspend();

 private:
  Screen() = default;

  SignalGuard signals_;
  ::screen* curses_ = nullptr;
  // Curses' attributes for each Ink.
  std::vector<uint32_t> inks_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_SCREEN_H_
