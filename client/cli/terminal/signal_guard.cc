#include "client/cli/terminal/signal_guard.h"

#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "client/cli/base/interrupt.h"

namespace snakepit::cli::terminal {
namespace {

constexpr std::array kStopSignals = {SIGINT, SIGTERM, SIGHUP};
constexpr std::array kJobSignals = {SIGTSTP, SIGCONT};
constexpr std::array kFatalSignals = {
    SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,  SIGUSR1,
    SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGXCPU, SIGXFSZ, SIGSYS};

// Handlers can reach only globals, and may not call into curses.
std::array<struct sigaction, NSIG> earlier_actions;
termios normal_modes;
std::array<char, 256> restore_sequence;
std::atomic<size_t> restore_sequence_size;
std::atomic<bool> suspend_is_requested;
std::atomic<bool> has_continued;

void RestoreAndDie(int signal) {
  [[maybe_unused]] const ssize_t written =
      write(STDOUT_FILENO, restore_sequence.data(), restore_sequence_size);
  tcsetattr(STDIN_FILENO, TCSANOW, &normal_modes);
  sigaction(signal, &earlier_actions[signal], nullptr);
  raise(signal);
}

void NoteJobSignal(int signal) {
  (signal == SIGTSTP ? suspend_is_requested : has_continued) = true;
}

void Handle(int signal, void (*handler)(int)) {
  if (earlier_actions[signal].sa_handler == SIG_IGN) return;
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

template <typename Function>
void ForEachGuardedSignal(Function function) {
  for (const int signal : kStopSignals) function(signal);
  for (const int signal : kJobSignals) function(signal);
  for (const int signal : kFatalSignals) function(signal);
}

}  // namespace

SignalGuard::SignalGuard() {
  // Installs the handler that is borrowed below.
  InterruptToken();
  tcgetattr(STDIN_FILENO, &normal_modes);
  ForEachGuardedSignal(
      [](int signal) { sigaction(signal, nullptr, &earlier_actions[signal]); });
  for (const int signal : kStopSignals)
    Handle(signal, earlier_actions[SIGTERM].sa_handler);
  for (const int signal : kJobSignals) Handle(signal, NoteJobSignal);
  for (const int signal : kFatalSignals) Handle(signal, RestoreAndDie);
}

SignalGuard::~SignalGuard() {
  ForEachGuardedSignal(
      [](int signal) { sigaction(signal, &earlier_actions[signal], nullptr); });
}

void SignalGuard::SetRestoreSequence(const std::string& bytes) {
  restore_sequence_size =
      bytes.copy(restore_sequence.data(), restore_sequence.size());
}

bool SignalGuard::TakeSuspendRequest() {
  return suspend_is_requested.exchange(false);
}

bool SignalGuard::TakeContinuation() { return has_continued.exchange(false); }

void SignalGuard::Suspend() {
  Handle(SIGTSTP, SIG_DFL);
  raise(SIGTSTP);
  Handle(SIGTSTP, NoteJobSignal);
}

}  // namespace snakepit::cli::terminal
