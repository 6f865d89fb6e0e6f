// Starts other programs: the private server, and bots that are processes.

#ifndef SNAKEPIT_CLIENT_CPP_BASE_SPAWN_H_
#define SNAKEPIT_CLIENT_CPP_BASE_SPAWN_H_

#include <sys/types.h>

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace snakepit::client {

// One of this process's open files, and the number under which a child gets it.
struct InheritedFile {
  int in_parent;
  int in_child;
};

// Starts the program `words[0]`, which is looked up on PATH, with the other
// words as its arguments; no shell reads them. The child leads a session of its
// own, so that Ctrl-C reaches only its parent. Returns its process id, which
// the caller must wait for, or UNAVAILABLE with the system's reason.
absl::StatusOr<pid_t> Spawn(std::vector<std::string> words,
                            const std::vector<InheritedFile>& files);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_BASE_SPAWN_H_
