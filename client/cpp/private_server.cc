#include "client/cpp/private_server.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/spawn.h"

namespace snakepit::client {
namespace {

constexpr char kProgram[] = "snakepit-server";

std::string FindBinary() {
  const char* const named = std::getenv("SNAKEPIT_SERVER_BINARY");
  if (named != nullptr && *named != '\0') return named;
  std::error_code error;
  const std::string beside =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path() /
      kProgram;
  return !error && access(beside.c_str(), X_OK) == 0 ? beside : kProgram;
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

absl::StatusOr<std::unique_ptr<PrivateServer>> PrivateServer::Start(
    const std::string& binary, uint32_t threads) {
  const std::string program = binary.empty() ? FindBinary() : binary;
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
  // Unlike close, this also works if a forked child still holds a copy.
  shutdown(lifeline_, SHUT_RDWR);
  close(lifeline_);
  while (pid_ > 0 && waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace snakepit::client
