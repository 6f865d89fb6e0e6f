// What this process may use, which in a container is less than the machine has.

#ifndef SNAKEPIT_SERVER_RUNTIME_MACHINE_H_
#define SNAKEPIT_SERVER_RUNTIME_MACHINE_H_

#include <cstdint>
#include <filesystem>
#include <optional>

namespace snakepit {

// A member is empty if nothing limits it.
struct ContainerLimits {
  // A fraction of a CPU is rounded up.
  std::optional<uint64_t> cpus;
  std::optional<uint64_t> memory_bytes;
};

// Returns the tightest limits of this process's cgroup (version 1 or 2) and the
// cgroups above it. `root` is the folder that holds proc/ and sys/.
ContainerLimits ReadContainerLimits(const std::filesystem::path& root = "/");

// These return what the machine has, or the container's limit if that is less.
int UsableCpus();
uint64_t UsableMemoryBytes();

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_MACHINE_H_
