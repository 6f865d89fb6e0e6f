#include "server/runtime/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

namespace snakepit {
namespace {

// Zero for a missing file, and for "max" or -1, which mean no limit.
uint64_t ReadAmount(const std::filesystem::path& file, int word = 0) {
  std::ifstream in(file);
  int64_t amount = 0;
  for (int i = 0; i <= word; ++i) in >> amount;
  return in && amount > 0 ? amount : 0;
}

void Tighten(std::optional<uint64_t>& limit, uint64_t amount,
             uint64_t unit = 1) {
  if (amount == 0 || unit == 0) return;
  const uint64_t units = (amount - 1) / unit + 1;
  limit = std::min(limit.value_or(units), units);
}

void ReadGroup(const std::filesystem::path& group, ContainerLimits& limits) {
  Tighten(limits.cpus, ReadAmount(group / "cpu.max"),
          ReadAmount(group / "cpu.max", 1));
  Tighten(limits.cpus, ReadAmount(group / "cpu.cfs_quota_us"),
          ReadAmount(group / "cpu.cfs_period_us"));
  Tighten(limits.memory_bytes, ReadAmount(group / "memory.max"));
  Tighten(limits.memory_bytes, ReadAmount(group / "memory.limit_in_bytes"));
}

}  // namespace

ContainerLimits ReadContainerLimits(const std::filesystem::path& root) {
  ContainerLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controller.
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> parts =
        absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() != 3) continue;
    // From the top, since a container may see its own group mounted there.
    std::filesystem::path group = root / "sys/fs/cgroup" / parts[1];
    ReadGroup(group, limits);
    for (const auto& step : std::filesystem::path(parts[2]).relative_path())
      ReadGroup(group /= step, limits);
  }
  return limits;
}

int UsableCpus() {
  cpu_set_t cpus;
  const int allowed =
      sched_getaffinity(0, sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
  return static_cast<int>(std::min<uint64_t>(
      allowed, ReadContainerLimits().cpus.value_or(allowed)));
}

uint64_t UsableMemoryBytes() {
  const uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(installed,
                  ReadContainerLimits().memory_bytes.value_or(installed));
}

}  // namespace snakepit
