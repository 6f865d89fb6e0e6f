#include "server/common/seeds.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

TEST(SeedsTest, RangesKeepTheirOrderUpToTheLargestSeed) {
  const Seeds seeds =
      Must(Seeds::Given({{kNoLimit - 1, kNoLimit}, {0, 0}, {5, 6}}));
  std::vector<uint64_t> all(seeds.count());
  for (uint64_t i = 0; i < seeds.count(); ++i) all[i] = seeds.Draw(i);
  EXPECT_THAT(all, testing::ElementsAre(kNoLimit - 1, kNoLimit, 0, 5, 6));
  EXPECT_EQ(Must(Seeds::Given({{0, kNoLimit}})).count(), kNoLimit);
  EXPECT_EQ(Message(Seeds::Given({{5, 9}, {1, 5}}).status()),
            "seed 5 occurs twice");
  EXPECT_FALSE(Seeds::Given({{2, 1}}).ok());
}

}  // namespace
}  // namespace snakepit
