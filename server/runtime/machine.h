// What this process may use, which in a container is less than the machine has.

#ifndef SNAKEPIT_SERVER_RUNTIME_MACHINE_H_
#define SNAKEPIT_SERVER_RUNTIME_MACHINE_H_

#include <cstdint>
#include <filesystem>
#include <optional>

namespace snakepit {

struct ContainerLimits {
  // Rounded up.
  std::optional<uint64_t> cpus;
  std::optional<uint64_t> memory_bytes;
};

// The tightest limits of this process's cgroup and those above it, of cgroup
// version 1 or 2. `root` holds proc/ and sys/.
ContainerLimits ReadContainerLimits(const std::filesystem::path& root = "/");

int UsableCpus();
uint64_t UsableMemoryBytes();

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_MACHINE_H_
