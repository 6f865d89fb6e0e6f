#include "server/runtime/quota.h"

#include <random>
#include <thread>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace snakepit {
namespace {

std::string RefusalOf(Lease& lease, uint64_t amount) {
  return std::string(lease.Resize(amount).message());
}

TEST(QuotaTest, ARefusalNamesItsLimitAndChangesNothing) {
  Quota whole({10, "things", "--whole"});
  Quota share({6, "things", "--share"}, &whole);
  Lease other(whole);
  Lease first(share, Limit{4, "things", "--one"});
  Lease second(share);
  ASSERT_TRUE(first.Resize(4).ok());
  EXPECT_THAT(RefusalOf(first, 5), testing::HasSubstr("4 things (--one)"));
  EXPECT_THAT(RefusalOf(second, 3), testing::HasSubstr("6 things (--share)"));
  ASSERT_TRUE(other.Resize(5).ok());
  EXPECT_THAT(RefusalOf(second, 2), testing::HasSubstr("10 things (--whole)"));
  EXPECT_EQ(share.used(), 4);
  EXPECT_EQ(whole.used(), 9);
}

TEST(QuotaTest, WhatWasForcedOverTheLimitCanOnlyShrink) {
  Quota quota({2, "things", "--most"});
  Lease lease(quota);
  lease.Force(5);
  EXPECT_FALSE(lease.Resize(6).ok());
  EXPECT_TRUE(lease.Resize(4).ok());
  lease = Lease();
  EXPECT_EQ(quota.used(), 0);
}

TEST(QuotaTest, RacingLeasesNeverExceedItAndGiveAllBack) {
  Quota whole({100, "things", "--whole"});
  Quota share({80, "things", "--share"}, &whole);
  std::vector<std::jthread> threads(4);
  for (int seed = 0; seed < 4; ++seed) {
    threads[seed] = std::jthread([&, seed] {
      std::mt19937 random(seed);
      Lease held;
      for (int i = 0; i < 5000; ++i) {
        Lease lease(random() % 2 == 0 ? share : whole);
        if (lease.Resize(random() % 50).ok()) held = std::move(lease);
        EXPECT_LE(whole.used(), 100);
        EXPECT_LE(share.used(), 80);
      }
    });
  }
  threads.clear();
  EXPECT_EQ(whole.used() + share.used(), 0);
}

}  // namespace
}  // namespace snakepit
