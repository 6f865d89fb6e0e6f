#include "client/cpp/private_server.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/spawn.h"

namespace snakepit::client {
namespace {

constexpr char kProgram[] = "snakepit-server";
constexpr std::chrono::seconds kLongestFreeze(5);
constexpr std::chrono::seconds kLongestShutdown(20);

// Returns how the child has changed in one of the ways of `events`, without
// reaping it. The si_pid of the result is 0 if it has not.
siginfo_t PeekAt(pid_t child, int events) {
  siginfo_t change = {};
  // A program that ignores SIGCHLD has no children left to ask about.
  if (waitid(P_PID, child, &change, events | WNOHANG | WNOWAIT) != 0 &&
      (events & WEXITED) != 0) {
    change.si_pid = child;
  }
  return change;
}

siginfo_t AwaitEnd(pid_t child, std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds kInterval(1);
  for (; patience.count() > 0 && PeekAt(child, WEXITED).si_pid == 0;
       patience -= kInterval) {
    std::this_thread::sleep_for(kInterval);
  }
  return PeekAt(child, WEXITED);
}

std::string ReadLine(int file) {
  std::string line;
  for (char next = 0;;) {
    const ssize_t count = read(file, &next, 1);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0 || next == '\n') return line;
    line.push_back(next);
  }
}

}  // namespace

std::string FindServerProgram() {
  const char* const named = std::getenv("SNAKEPIT_SERVER_BINARY");
  if (named != nullptr && *named != '\0') return named;
  std::error_code error;
  const std::string beside =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path() /
      kProgram;
  return !error && access(beside.c_str(), X_OK) == 0 ? beside : kProgram;
}

absl::StatusOr<std::unique_ptr<PrivateServer>> PrivateServer::Start(
    const std::string& binary, uint32_t threads) {
  const std::string program = binary.empty() ? FindServerProgram() : binary;
  std::vector<std::string> words = {program, "--private"};
  if (threads > 0) words.push_back(absl::StrCat("--threads=", threads));

  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return absl::UnavailableError(
        absl::StrCat("cannot start a server: ", std::strerror(errno)));
  }
  std::unique_ptr<PrivateServer> server(new PrivateServer);
  server->lifeline_ = ends[0];
  const absl::StatusOr<pid_t> pid = Spawn(
      std::move(words), {{ends[1], STDIN_FILENO}, {ends[1], STDOUT_FILENO}});
  close(ends[1]);
  if (!pid.ok()) {
    return absl::UnavailableError(
        absl::StrCat("cannot start ", program, ": ", pid.status().message(),
                     ". Put ", kProgram,
                     " on PATH, name it in SNAKEPIT_SERVER_BINARY, or connect "
                     "to a running server"));
  }
  server->pid_ = *pid;
  server->monitor_ = std::jthread(
      [self = server.get()](const auto& stop) { self->KillIfFrozen(stop); });
  const std::string line = ReadLine(server->lifeline_);
  absl::string_view address = line;
  if (!absl::ConsumePrefix(&address, "listening on ")) {
    return absl::UnavailableError(
        absl::StrCat(program, " did not start listening"));
  }
  server->address_ = std::string(address);
  return server;
}

PrivateServer::~PrivateServer() {
  monitor_ = {};
  // Unlike close, this also works if a forked child still holds a copy.
  shutdown(lifeline_, SHUT_RDWR);
  close(lifeline_);
  if (pid_ <= 0) return;
  if (PeekAt(pid_, WSTOPPED).si_pid != 0) kill(pid_, SIGCONT);
  if (AwaitEnd(pid_, kLongestShutdown).si_pid == 0) kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  // A server that was killed has left its socket behind, in a folder of its
  // own.
  absl::string_view path = address_;
  if (absl::ConsumePrefix(&path, "unix:")) {
    const std::filesystem::path socket = std::string(path);
    if (unlink(socket.c_str()) == 0) rmdir(socket.parent_path().c_str());
  }
}

std::string PrivateServer::Fate() const {
  if (was_frozen_) return "was frozen by a signal, and has been ended";
  const siginfo_t end = AwaitEnd(pid_, std::chrono::seconds(1));
  if (end.si_pid == 0) return "does not answer";
  if (end.si_code == CLD_EXITED || end.si_status == 0)
    return absl::StrCat("exited with status ", end.si_status);
  return absl::StrCat("was ended by a signal: ", strsignal(end.si_status));
}

void PrivateServer::KillIfFrozen(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kInterval(500);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any timer;
  // Adding up intervals leaves out any time for which we were suspended too.
  for (std::chrono::milliseconds frozen(0); frozen < kLongestFreeze;) {
    timer.wait_for(lock, stop, kInterval, [] { return false; });
    if (stop.stop_requested()) return;
    frozen = PeekAt(pid_, WSTOPPED).si_pid == 0 ? std::chrono::milliseconds(0)
                                                : frozen + kInterval;
  }
  was_frozen_ = true;
  kill(pid_, SIGKILL);
}

}  // namespace snakepit::client
