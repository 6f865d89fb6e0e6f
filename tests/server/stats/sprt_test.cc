#include "server/stats/sprt.h"

#include <cmath>
#include <limits>

#include "gtest/gtest.h"
#include "server/common/random.h"
#include "server/stats/ratings.h"

namespace snakepit {
namespace {

// How the two games on a seed come about.
struct SeedModel {
  const char* name;
  double mirrored;  // The chance that the seat decides both.
  double repeated;  // The chance that the second ends as the first did.
  double drawn;     // The chance that any other game is a draw.
};

double PlaySeed(const SeedModel& model, double mean, Random& random) {
  const auto happens = [&](double chance) {
    return static_cast<double>(random.Next()) * 0x1p-64 < chance;
  };
  if (happens(model.mirrored)) return 0.5;
  const double win_rate =
      0.5 + (mean - 0.5) / (1 - model.mirrored) / (1 - model.drawn);
  const auto game = [&] {
    if (happens(model.drawn)) return 0.5;
    return happens(win_rate) ? 1.0 : 0.0;
  };
  const double first = game();
  return happens(model.repeated) ? first : (first + game()) / 2;
}

int SamplesToDecide(Sprt& sprt, double score) {
  int samples = 0;
  for (; sprt.decision() == Sprt::Decision::kOpen; ++samples) sprt.Add(score);
  return samples;
}

TEST(SprtTest, KeepsBothErrorRates) {
  constexpr int kRuns = 600;
  constexpr double kElo1 = 70;
  Random random(1);
  for (const SeedModel& model :
       {SeedModel{"independent", 0, 0, 0}, SeedModel{"drawish", 0, 0, 0.5},
        SeedModel{"repeated", 0, 0.8, 0.1}, SeedModel{"mirrored", 0.7, 0, 0}}) {
    for (const double truth : {0.0, kElo1}) {
      const auto wrong =
          truth == 0 ? Sprt::Decision::kElo1 : Sprt::Decision::kElo0;
      int errors = 0;
      for (int run = 0; run < kRuns; ++run) {
        Sprt sprt(0, kElo1);
        while (sprt.decision() == Sprt::Decision::kOpen)
          sprt.Add(PlaySeed(model, ExpectedScore(truth), random));
        errors += sprt.decision() == wrong ? 1 : 0;
      }
      // 5% of the runs, and two standard errors of the simulation.
      EXPECT_LE(errors, 40) << model.name << " at " << truth;
    }
  }
}

TEST(SprtTest, WithOnlyWinsAndLossesItIsWaldsTest) {
  Sprt sprt(-20, 30);
  for (int i = 0; i < 30; ++i) sprt.Add(i % 3 == 0 ? 0 : 1);
  const double p0 = ExpectedScore(-20);
  const double p1 = ExpectedScore(30);
  EXPECT_NEAR(sprt.llr(),
              20 * std::log(p1 / p0) + 10 * std::log((1 - p1) / (1 - p0)),
              1e-6);
}

TEST(SprtTest, EqualSamplesAreNoCertainty) {
  // If 2.8% of the seeds were won outright, which is 10 Elo, then 101 even ones
  // in a row would still come up more than once in 19 tries.
  Sprt itself(0, 10);
  EXPECT_EQ(SamplesToDecide(itself, 0.5), 101);
  EXPECT_EQ(itself.decision(), Sprt::Decision::kElo0);

  Sprt no_worse(-10, 0);
  EXPECT_EQ(SamplesToDecide(no_worse, 0.5), 101);
  EXPECT_EQ(no_worse.decision(), Sprt::Decision::kElo1);

  Sprt winner(0, 100);
  EXPECT_EQ(SamplesToDecide(winner, 1), 12);
  EXPECT_EQ(winner.decision(), Sprt::Decision::kElo1);
}

TEST(SprtTest, BotsThatSplitNearlyEverySeedPlayAlike) {
  Sprt itself(-10, 10);
  EXPECT_LT(SamplesToDecide(itself, 0.5), 400);
  EXPECT_EQ(itself.decision(), Sprt::Decision::kAlike);

  Sprt nearly(-10, 10);
  nearly.Add(0);
  nearly.Add(1);
  EXPECT_LT(SamplesToDecide(nearly, 0.5), 1000);
  EXPECT_EQ(nearly.decision(), Sprt::Decision::kAlike);

  // These scores rule out both bounds too, but do not lie between them.
  Sprt winner(-1, 1);
  SamplesToDecide(winner, 1);
  EXPECT_EQ(winner.decision(), Sprt::Decision::kElo1);
}

TEST(SprtTest, ADecisionStands) {
  Sprt sprt(0, 100);
  SamplesToDecide(sprt, 0);
  const double llr = sprt.llr();
  for (int i = 0; i < 100; ++i) sprt.Add(1);
  EXPECT_EQ(sprt.llr(), llr);
  EXPECT_EQ(sprt.decision(), Sprt::Decision::kElo0);
}

TEST(SprtTest, ChecksItsBounds) {
  EXPECT_FALSE(Sprt::CheckBounds(5, 5).ok());
  EXPECT_FALSE(Sprt::CheckBounds(5, 0).ok());
  EXPECT_FALSE(Sprt::CheckBounds(0, 1001).ok());
  EXPECT_FALSE(
      Sprt::CheckBounds(std::numeric_limits<double>::quiet_NaN(), 5).ok());
  ASSERT_TRUE(Sprt::CheckBounds(-1000, 1000).ok());
  for (const double score : {0.0, 0.5, 1.0}) {
    Sprt widest(-1000, 1000);
    widest.Add(score);
    EXPECT_TRUE(std::isfinite(widest.llr())) << score;
  }
}

}  // namespace
}  // namespace snakepit
