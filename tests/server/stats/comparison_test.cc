#include "server/stats/comparison.h"

#include <cmath>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/play/diagnosis.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

Difference MeanDifference(std::span<const double> differences) {
  DifferenceTally tally;
  for (const double difference : differences) tally.Add(difference);
  return tally.Test();
}

Pairing ComparePair(std::span<const Score> first, std::span<const Score> second,
                    double threshold) {
  PairTally tally;
  for (size_t game = 0; game < first.size(); ++game)
    tally.Add({game, first[game], second[game]});
  return tally.Judge(threshold);
}

std::vector<Score> RealScores(const std::string& bot, uint32_t side,
                              uint64_t games) {
  std::vector<Score> scores(games);
  for (uint64_t seed = 0; seed < games; ++seed)
    scores[seed] = PlayToEnd(bot, Board(side, side), seed).game().score();
  return scores;
}

std::vector<Score> Sample(const std::vector<Score>& scores, size_t games,
                          Random& random) {
  std::vector<Score> sample(games);
  for (Score& score : sample) score = scores[random.Below(scores.size())];
  return sample;
}

// Both bots draw from one pool of real games, so they are exactly equal.
TEST(ComparisonTest, EqualBotsAreToldApartAtMostFivePercentOfTheTime) {
  constexpr int kTrials = 1000;
  Random random(13);
  for (const char* bot : {"search", "shortcut", "greedy"}) {
    const std::vector<Score> pool = RealScores(bot, 6, 300);
    for (const size_t games : {2, 5, 10, 30, 100, 400}) {
      int claims = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        const std::vector<Score> first = Sample(pool, games, random);
        claims += ComparePair(first, Sample(pool, games, random),
                              SignificanceThreshold(2))
                      .decided_by.has_value();
      }
      EXPECT_LE(claims, kTrials / 20) << bot << ", " << games << " games";
    }
  }
}

TEST(ComparisonTest, AOnePercentGapInStepsIsFoundWithinAThousandGames) {
  Random random(14);
  const std::vector<Score> pool = RealScores("shortcut", 18, 200);
  int found = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Score> faster = Sample(pool, 1000, random);
    for (Score& score : faster) score.steps -= (score.steps + 50) / 100;
    const Pairing pairing = ComparePair(Sample(pool, 1000, random), faster,
                                        SignificanceThreshold(2));
    found += pairing.verdict == Verdict::kSecondIsBetter &&
             pairing.decided_by == Measure::kSteps;
  }
  EXPECT_GE(found, 198);
}

TEST(ComparisonTest, TestsMatchTheTextbook) {
  // Student's sleep data: t = 4.0621 with 9 degrees of freedom.
  const Difference sleep = MeanDifference(
      std::vector{1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4});
  EXPECT_NEAR(sleep.interval.value_or(Interval()).low, 0.7001, 1e-4);
  EXPECT_NEAR(sleep.interval.value_or(Interval()).high, 2.4599, 1e-4);
  // Nine wins in nine say no more than that, although t alone gives 0.0028.
  EXPECT_NEAR(sleep.p_value, 2.0 / 512, 1e-9);
  EXPECT_NEAR(MeanDifference(std::vector{-1.0, 1.0, 2.0, 3.0, 5.0}).p_value,
              0.1161, 1e-4);
  EXPECT_NEAR(RateDifference(1, 9, 100).p_value, 22.0 / 1024, 1e-9);
  EXPECT_EQ(RateDifference(1, 9, 100).mean, 0.08);
}

TEST(ComparisonTest, DegenerateRunsGiveFiniteFigures) {
  const Score lost = {Outcome::kHitWall, 5, 0, 1};
  const Score won = {Outcome::kFilled, 50, 13, 9};
  for (const size_t games : {1, 2, 50}) {
    for (const Score& other : {lost, won}) {
      const Pairing pairing =
          ComparePair(std::vector(games, lost), std::vector(games, other),
                      SignificanceThreshold(2));
      for (const Difference& figure :
           {pairing.fill_rate, pairing.apples, pairing.steps}) {
        const Interval interval = figure.interval.value_or(Interval());
        EXPECT_TRUE(std::isfinite(figure.mean + figure.p_value + interval.low +
                                  interval.high));
      }
      EXPECT_EQ(pairing.verdict, games < 50      ? Verdict::kNotEnoughData
                                 : other == lost ? Verdict::kNoDifference
                                                 : Verdict::kSecondIsBetter);
    }
  }
}

// Along a corridor, the snake's own body parts its head from its tail for more
// steps than the finder looks back at first.
TEST(TrapFinderTest, LooksBackAsFarAsItMust) {
  // A 2x2 room in the corner, and from it a corridor that winds across the
  // board.
  Rules rules = Board(128, 7);
  for (int x = 2; x < 127; ++x)
    rules.walls.insert(rules.walls.end(), {{x, 1}, {x + 1, 3}, {x, 5}});
  for (int y = 2; y < 7; ++y) rules.walls.push_back({1, y});
  rules.walls.push_back({0, 2});
  rules.start = {.snakes = {{{1, 0}, {0, 0}, {0, 1}, {1, 1}}},
                 .apples = {{0, 6}}};
  Match match = Must(Match::Start(SetupOf(rules), 1, {.moves = true}));
  const Game start = match.game();
  const std::string moves = std::string(126, 'R') + "DD" +
                            std::string(125, 'L') + "DD" +
                            std::string(200, 'R');
  match.PlayMoves(Must(ParseMoves(moves)), NeverPause);
  ASSERT_GT(match.game().steps_moved(), 300);
  const GameMoves log = match.TakeMoves();
  TrapFinder finder(start, match.game(), log);
  while (!finder.Search([] { return true; })) {
  }
  ASSERT_TRUE(finder.last_reachable().has_value());
  EXPECT_EQ(finder.last_reachable()->score().steps, 0);
}

TEST(ComparisonTest, TheExplanationNamesTheBetterBotAndItsLead) {
  Pairing pairing;
  EXPECT_EQ(Explain(pairing, 0, 2), "No difference was found.");
  pairing.verdict = Verdict::kNotEnoughData;
  EXPECT_EQ(Explain(pairing, 0, 2), "Not enough data for a verdict.");
  pairing.fill_rate.mean = -0.25;
  pairing.apples.mean = 1.5;
  pairing.steps.mean = -30;
  pairing.verdict = Verdict::kFirstIsBetter;
  pairing.decided_by = Measure::kFillRate;
  EXPECT_EQ(Explain(pairing, 0, 2),
            "A is better than C: it fills the board more often, by 25.0 "
            "percentage points.");
  pairing.verdict = Verdict::kSecondIsBetter;
  pairing.decided_by = Measure::kApples;
  EXPECT_EQ(Explain(pairing, 0, 2),
            "C is better than A: it eats 1.50 more apples a game.");
  pairing.decided_by = Measure::kSteps;
  EXPECT_EQ(Explain(pairing, 0, 1),
            "B is better than A: it needs 30.0 fewer steps to fill the board.");
}

}  // namespace
}  // namespace snakepit
