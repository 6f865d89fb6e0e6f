// snakepit-server: its life from start to signal.

#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "server/app/flags.h"
#include "server/app/server.h"
#include "server/base/log.h"
#include "server/storage/backup.h"

namespace snakepit {
namespace {

// The parent holds the other end of standard input. The kernel closes it
// however the parent ends, which no signal handler could promise.
void StopWhenInputCloses() {
  std::thread([] {
    char ignored = 0;
    while (read(STDIN_FILENO, &ignored, 1) > 0) {
    }
    kill(getpid(), SIGTERM);
  }).detach();
}

// Empty if it cannot be made.
std::string MakeSocketFolder() {
  // A socket's path must fit in 107 bytes, and is printed as one line.
  std::error_code error;
  std::string pattern =
      std::filesystem::temp_directory_path(error) / "snakepit-XXXXXX";
  if (error || pattern.size() > 90 || !pattern.starts_with('/') ||
      pattern.find_first_of("\r\n") != std::string::npos) {
    pattern = "/tmp/snakepit-XXXXXX";
  }
  if (mkdtemp(pattern.data()) != nullptr) return pattern;
  std::perror(("snakepit-server: cannot create " + pattern).c_str());
  return "";
}

// Drops what the environment has set for a server that others use.
Flags PrivateFlags(const Flags& given, const std::string& folder) {
  Flags flags;
  flags.server.listen = "unix:" + folder + "/socket";
  flags.server.threads = given.server.threads;
  flags.server.limits = given.server.limits;
  flags.drain_seconds = 0;
  flags.log_level = Severity::kError;
  return flags;
}

// Each client takes a file, and the usual soft limit is 1,024.
void AllowAllOpenFiles() {
  rlimit files = {};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

// Until the open calls have ended, the time is up, or a second signal comes.
void Drain(Server& server, uint64_t seconds, const sigset_t& signals) {
  server.BeginDraining();
  Log(Severity::kInfo, "draining", {{"open_calls", server.open_calls()}});
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  constexpr timespec kCheckInterval = {.tv_sec = 0, .tv_nsec = 20'000'000};
  while (server.open_calls() > 0 &&
         std::chrono::steady_clock::now() < deadline) {
    const int signal = sigtimedwait(&signals, nullptr, &kCheckInterval);
    if (signal == SIGINT || signal == SIGTERM) break;
  }
  Log(Severity::kInfo, "stopping", {{"open_calls", server.open_calls()}});
}

int Fail(const absl::Status& status) {
  std::cerr << "snakepit-server: " << status.message() << '\n';
  return absl::IsInvalidArgument(status) ? kExitBadUsage : kExitFailure;
}

int Restore(const std::string& backup, const std::string& data_dir) {
  if (data_dir.empty())
    return Fail(absl::InvalidArgumentError("restoring needs --data-dir"));
  const absl::StatusOr<std::string> replaced = RestoreBackup(backup, data_dir);
  if (!replaced.ok()) return Fail(replaced.status());
  std::cout << "Restored into " << data_dir << ".\n";
  if (!replaced->empty())
    std::cout << "What it held before is now in " << *replaced << ".\n";
  return 0;
}

int Serve(Flags flags) {
  // Blocked before any thread starts, so that only sigwait receives them.
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // Both then come as errors of the write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  AllowAllOpenFiles();

  std::string folder;
  const absl::Cleanup remove_folder = [&folder] {
    std::error_code ignored;
    if (!folder.empty()) std::filesystem::remove_all(folder, ignored);
  };
  if (flags.is_private) {
    folder = MakeSocketFolder();
    if (folder.empty()) return kExitFailure;
    flags = PrivateFlags(flags, folder);
    StopWhenInputCloses();
  }
  SetLeastSeverity(flags.log_level);

  const auto server = Server::Start(flags.server);
  if (!server.ok()) return Fail(server.status());
  std::cout << "listening on " << (*server)->address() << '\n';
  if (!(*server)->web_address().empty())
    std::cout << "web on " << (*server)->web_address() << '\n';
  std::cout.flush();
  int signal = 0;
  while (sigwait(&signals, &signal) == 0 && signal == SIGHUP &&
         !flags.server.tokens.empty()) {
    (*server)->ReloadTokens();
  }
  Drain(**server, signal == SIGTERM ? flags.drain_seconds : 0, signals);
  return 0;
}

}  // namespace
}  // namespace snakepit

// CLI11 throws past its handler only if the table of flags is wrong.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) {
  const auto parsed = snakepit::ParseFlags(argc, argv);
  if (const int* const status = std::get_if<int>(&parsed)) return *status;
  const snakepit::Flags& flags = *std::get_if<snakepit::Flags>(&parsed);
  if (flags.backup_to_restore.empty()) return snakepit::Serve(flags);
  return snakepit::Restore(flags.backup_to_restore, flags.server.data_dir);
}
