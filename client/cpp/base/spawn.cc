#include "client/cpp/base/spawn.h"

#include <spawn.h>
#include <unistd.h>

#include <cstring>

namespace snakepit::client {

absl::StatusOr<pid_t> Spawn(std::vector<std::string> words,
                            const std::vector<InheritedFile>& files) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const InheritedFile& file : files)
    posix_spawn_file_actions_adddup2(&actions, file.in_parent, file.in_child);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t pid = 0;
  const int error =
      posix_spawnp(&pid, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return absl::UnavailableError(std::strerror(error));
  return pid;
}

}  // namespace snakepit::client
