#include "client/cli/bots/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cpp/base/spawn.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

using std::chrono::milliseconds;

constexpr size_t kLongestLine = size_t{64} << 10;
constexpr int kLifelineInChild = 3;

// A guard in the background waits for the lifeline to close, which the kernel
// does however we end, and then kills the whole process group.
constexpr char kGuardScript[] =
    R"((read _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-)";

absl::Status Await(int file, int16_t event,
                   ChildProcess::Clock::time_point deadline) {
  while (!InterruptToken().stop_requested()) {
    const auto before = ChildProcess::Clock::now();
    const auto left = std::chrono::ceil<milliseconds>(deadline - before);
    pollfd wanted = {file, event, 0};
    if (poll(&wanted, 1,
             static_cast<int>(std::clamp<int64_t>(left.count(), 0, 100))) > 0) {
      return absl::OkStatus();
    }
    if (left.count() <= 0)
      return absl::DeadlineExceededError("no answer in time");
    // So short a wait lasts this long only if we were suspended, and then the
    // program may have been too.
    const auto waited = ChildProcess::Clock::now() - before;
    if (waited > std::chrono::seconds(1)) deadline += waited;
  }
  return absl::CancelledError("stopped");
}

// Writes without raising SIGPIPE, which must stay fatal for our own standard
// output.
ssize_t WriteQuietly(int file, absl::string_view text) {
  sigset_t pipe_signal;
  sigset_t before;
  sigemptyset(&pipe_signal);
  sigaddset(&pipe_signal, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &pipe_signal, &before);
  const ssize_t written = write(file, text.data(), text.size());
  const int error = errno;
  const timespec no_wait = {};
  if (written < 0 && error == EPIPE)
    sigtimedwait(&pipe_signal, nullptr, &no_wait);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = error;
  return written;
}

// Copies whole lines, so that those of several bots do not mix. Once stopped,
// it takes only what is ready, since a process that has escaped may hold the
// pipe.
void LabelLines(const std::stop_token& stop, int file,
                const std::string& label) {
  std::string unsent;
  std::string buffer(kLongestLine, '\0');
  for (bool is_last = false; !is_last;) {
    is_last = stop.stop_requested();
    pollfd wanted = {file, POLLIN, 0};
    if (poll(&wanted, 1, is_last ? 0 : 100) > 0) {
      const ssize_t count = read(file, buffer.data(), buffer.size());
      if (count > 0) unsent.append(buffer, 0, count);
      is_last |= count == 0;
    }
    if (!unsent.empty() && !unsent.ends_with('\n') &&
        (is_last || unsent.size() > kLongestLine)) {
      unsent += '\n';
    }
    size_t start = 0;
    for (size_t end = 0;
         (end = unsent.find_first_of("\n\r", start)) != std::string::npos;
         start = end + 1) {
      if (unsent.compare(end, 2, "\r\n") == 0) ++end;
      WriteQuietly(STDERR_FILENO,
                   absl::StrCat("[", label, "] ",
                                unsent.substr(start, end + 1 - start)));
    }
    unsent.erase(0, start);
  }
  close(file);
}

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::vector<std::string>& words, const std::string& label) {
  std::vector<std::string> line = {"/usr/bin/env"};
  for (const char* secret :
       {"SNAKEPIT_TOKEN", "SNAKEPIT_TOKEN_FILE", "SNAKEPIT_TOKENS"}) {
    line.insert(line.end(), {"-u", secret});
  }
  // Else Python orders its sets anew in each process, and games do not repeat.
  if (std::getenv("PYTHONHASHSEED") == nullptr)
    line.emplace_back("PYTHONHASHSEED=0");
  line.insert(line.end(), {"/bin/sh", "-c", kGuardScript, "snakepit"});
  line.insert(line.end(), words.begin(), words.end());

  std::array<int, 2> input = {-1, -1};
  std::array<int, 2> output = {-1, -1};
  std::array<int, 2> errors = {-1, -1};
  std::array<int, 2> lifeline = {-1, -1};
  int error = 0;
  for (auto* ends : {&input, &output, &errors, &lifeline}) {
    if (pipe2(ends->data(), O_CLOEXEC) != 0) error = errno;
  }
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  child->input_ = input[1];
  child->output_ = output[0];
  child->lifeline_ = lifeline[1];
  fcntl(child->input_, F_SETFL, O_NONBLOCK);
  fcntl(child->output_, F_SETFL, O_NONBLOCK);

  const absl::StatusOr<pid_t> pid =
      error != 0
          ? absl::UnavailableError(std::strerror(error))
          : client::Spawn(std::move(line), {{input[0], STDIN_FILENO},
                                            {output[1], STDOUT_FILENO},
                                            {errors[1], STDERR_FILENO},
                                            {lifeline[0], kLifelineInChild}});
  for (const int end : {input[0], output[1], errors[1], lifeline[0]})
    close(end);
  child->labeller_ = std::jthread(LabelLines, errors[0], label);
  if (!pid.ok()) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot start the bot: ", pid.status().message()));
  }
  child->pid_ = *pid;
  return child;
}

ChildProcess::~ChildProcess() {
  CloseInput();
  if (pid_ > 0) {
    AwaitExit(Clock::now() + milliseconds(200));
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  CloseOutput();
  close(lifeline_);
}

void ChildProcess::CloseInput() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

void ChildProcess::CloseOutput() {
  if (output_ >= 0) close(std::exchange(output_, -1));
}

bool ChildProcess::AwaitExit(Clock::time_point deadline) {
  // The end of its output is no sign: it may close that first, and save later.
  for (;; std::this_thread::sleep_for(milliseconds(1))) {
    siginfo_t end = {};
    if (waitid(P_PID, pid_, &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        end.si_pid != 0) {
      return true;
    }
    if (Clock::now() >= deadline) return false;
    ReadAvailable();
    unread_.clear();
  }
}

absl::Status ChildProcess::Write(absl::string_view text,
                                 Clock::time_point deadline) {
  while (!text.empty()) {
    const ssize_t written = WriteQuietly(input_, text);
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN || errno == EINTR) {
      RETURN_IF_ERROR(Await(input_, POLLOUT, deadline));
    } else {
      return Ended();
    }
  }
  return absl::OkStatus();
}

absl::Status ChildProcess::AwaitReading(Clock::time_point deadline) {
  for (int waiting = 0;
       ioctl(input_, FIONREAD, &waiting) == 0 && waiting > 0;) {
    absl::Status status =
        Await(output_, POLLIN, Clock::now() + milliseconds(1));
    if (!absl::IsDeadlineExceeded(status) || Clock::now() >= deadline)
      return status;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ChildProcess::ReadLine(Clock::time_point deadline) {
  // The deadline applies only while nothing is ready to read, so a count of
  // bytes must stop a program that prints without end.
  for (size_t skipped = 0; skipped + unread_.size() <= 4 * kLongestLine;) {
    if (const size_t end = unread_.find('\n'); end != std::string::npos) {
      std::string line(absl::StripAsciiWhitespace(
          absl::string_view(unread_).substr(0, end)));
      unread_.erase(0, end + 1);
      if (!line.empty()) return line;
      skipped += end + 1;
      continue;
    }
    RETURN_IF_ERROR(Await(output_, POLLIN, deadline));
    if (ReadAvailable()) continue;
    if (absl::StripAsciiWhitespace(unread_).empty()) return Ended();
    unread_.push_back('\n');
  }
  return absl::DataLossError("the bot printed far too much for one answer");
}

bool ChildProcess::HasOutput() {
  ReadAvailable();
  return !absl::StripAsciiWhitespace(unread_).empty();
}

// Reads what is ready into `unread_`. Returns false at the end of the output.
bool ChildProcess::ReadAvailable() {
  std::array<char, 4096> buffer;
  const ssize_t count = read(output_, buffer.data(), buffer.size());
  if (count > 0) unread_.append(buffer.data(), count);
  return count != 0;
}

absl::Status ChildProcess::Ended() {
  // It is not reaped here, so that its group's id stays ours to kill.
  siginfo_t end = {};
  for (int tries = 0; tries < 1000 && end.si_pid == 0; ++tries) {
    waitid(P_PID, pid_, &end, WEXITED | WNOHANG | WNOWAIT);
    if (end.si_pid == 0) std::this_thread::sleep_for(milliseconds(1));
  }
  if (end.si_pid == 0)
    return absl::UnavailableError("the bot closed its input or output");
  // A shell reports its child's signal as 128 plus the signal's number.
  const int signal =
      end.si_code == CLD_EXITED ? end.si_status - 128 : end.si_status;
  if (signal > 0 && signal < SIGRTMIN) {
    return absl::UnavailableError(
        absl::StrCat("the bot was ended by a signal: ", strsignal(signal)));
  }
  could_not_run_ = end.si_status == 126 || end.si_status == 127;
  return absl::UnavailableError(
      absl::StrCat("the bot exited with status ", end.si_status));
}

}  // namespace snakepit::cli
