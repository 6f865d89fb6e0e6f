// A program that is spoken to in lines, and never outlives this object.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_CHILD_PROCESS_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_CHILD_PROCESS_H_

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace snakepit::cli {

// Whatever the program starts ends with it, also if this process is killed,
// unless it leaves the program's process group. Not thread-safe.
class ChildProcess {
 public:
  using Clock = std::chrono::steady_clock;

  // The words reach the program as they are; no shell reads them. It gets our
  // environment, without the settings that hold or name a token. Each line of
  // its standard error goes to ours, after the label in brackets.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::vector<std::string>& words, const std::string& label);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // The next three fail with DEADLINE_EXCEEDED when time runs out, CANCELLED
  // after Ctrl-C, and UNAVAILABLE, with the exit status, if the program has
  // ended.
  absl::Status Write(absl::string_view text, Clock::time_point deadline);
  // Waits until the program has read all that was written, or prints something.
  absl::Status AwaitReading(Clock::time_point deadline);
  // Trims the line, and skips blank ones.
  absl::StatusOr<std::string> ReadLine(Clock::time_point deadline);

  // Whether the program has printed anything but white space that is unread.
  bool HasOutput();

  // Closes the program's input, which asks it to stop.
  void CloseInput();
  // After this, nothing more can be read.
  void CloseOutput();
  // Returns whether it has exited by the deadline. Its output is dropped.
  bool AwaitExit(Clock::time_point deadline);

  // After UNAVAILABLE: whether the shell could not find or run the program.
  bool could_not_run() const { return could_not_run_; }

 private:
  ChildProcess() = default;

  bool ReadAvailable();
  absl::Status Ended();

  pid_t pid_ = 0;
  int input_ = -1;
  int output_ = -1;
  int lifeline_ = -1;
  std::string unread_;
  bool could_not_run_ = false;
  std::jthread labeller_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_CHILD_PROCESS_H_
