#include "server/runtime/machine.h"

#include <unistd.h>

#include <fstream>
#include <map>
#include <string>

#include "gtest/gtest.h"

namespace snakepit {
namespace {

ContainerLimits LimitsOf(const std::string& groups,
                         const std::map<std::string, std::string>& files) {
  const std::filesystem::path root =
      testing::TempDir() + "cgroup" + std::to_string(getpid());
  const auto write = [](const std::filesystem::path& path,
                        const std::string& text) {
    create_directories(path.parent_path());
    std::ofstream(path) << text;
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [name, text] : files)
    write(root / "sys/fs/cgroup" / name, text);
  const ContainerLimits limits = ReadContainerLimits(root);
  remove_all(root);
  return limits;
}

TEST(MachineTest, AQuotaRoundsUpToWholeCpus) {
  const ContainerLimits limits = LimitsOf(
      "0::/\n", {{"cpu.max", "150000 100000\n"}, {"memory.max", "4096\n"}});
  EXPECT_EQ(limits.cpus, 2);
  EXPECT_EQ(limits.memory_bytes, 4096);
}

TEST(MachineTest, TheTightestGroupAboveTheProcessCounts) {
  EXPECT_EQ(LimitsOf("0::/pod/box\n", {{"cpu.max", "800000 100000"},
                                       {"pod/cpu.max", "300000 100000"},
                                       {"pod/box/cpu.max", "max 100000"},
                                       {"other/cpu.max", "1 100000"}})
                .cpus,
            3);
}

TEST(MachineTest, ReadsVersionOneWhoseGroupIsMountedAtTheTop) {
  const ContainerLimits limits =
      LimitsOf("4:cpu,cpuacct:/docker/1f\n3:memory:/docker/1f\n",
               {{"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                {"memory/memory.limit_in_bytes", "8192\n"}});
  EXPECT_EQ(limits.cpus, 1);
  EXPECT_EQ(limits.memory_bytes, 8192);
}

TEST(MachineTest, WhatIsUnlimitedOrUnreadableSetsNoLimit) {
  for (const char* text : {"max 100000", "-1", "", "100000 0", "rubbish"}) {
    const ContainerLimits limits =
        LimitsOf("0::/\nrubbish\n", {{"cpu.max", text}, {"memory.max", "max"}});
    EXPECT_EQ(limits.cpus, std::nullopt) << text;
    EXPECT_EQ(limits.memory_bytes, std::nullopt) << text;
  }
}

}  // namespace
}  // namespace snakepit
