// Keeps signals from leaving the terminal in a view's modes.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_SIGNAL_GUARD_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_SIGNAL_GUARD_H_

#include <string>

namespace snakepit::cli::terminal {

// While it lives:
// - SIGINT, SIGTERM and SIGHUP stop InterruptToken, however often they come;
// - SIGTSTP and SIGCONT are only noted, for the thread that draws;
// - any other fatal signal first restores the terminal.
// At most one may live at a time.
class SignalGuard {
 public:
  // Notes the terminal's modes, so it must come before any change to them.
  SignalGuard();
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;
  ~SignalGuard();

  // Sets the bytes that bring back the normal screen and cursor.
  void SetRestoreSequence(const std::string& bytes);

  // Each says whether its signal has come since the last call.
  bool TakeSuspendRequest();
  bool TakeContinuation();

  // Stops the process as Ctrl-Z would have, and returns when it goes on.
  void Suspend();
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_SIGNAL_GUARD_H_
