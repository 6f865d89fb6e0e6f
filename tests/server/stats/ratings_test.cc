#include "server/stats/ratings.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "gtest/gtest.h"
#include "server/common/random.h"

namespace snakepit {
namespace {

using Placings = std::vector<Placing>;

void AddDuels(RatingTally& tally, size_t winner, size_t loser, int samples) {
  for (int i = 0; i < samples; ++i) {
    tally.AddGame(Placings{{winner, 1}, {loser, 2}});
    tally.EndSample();
  }
}

// Players whose true ratings are known, and how they meet.
struct RatedField {
  const char* name;
  std::vector<double> elos;
  size_t seats;
  int samples;
  double repeated;  // The chance that a game ends like the one before it.
};

// With Gumbel noise on each strength, every pair follows Bradley and Terry.
Placings PlayRatedGame(const RatedField& field, std::span<const size_t> players,
                       Random& random) {
  std::vector<double> form;
  for (const size_t player : players) {
    const double uniform = static_cast<double>(random.Next() | 1) * 0x1p-64;
    form.push_back(field.elos[player] * std::numbers::ln10 / 400 -
                   std::log(-std::log(uniform)));
  }
  Placings placings;
  for (size_t i = 0; i < players.size(); ++i) {
    const auto better = std::ranges::count_if(
        form, [&](double other) { return other > form[i]; });
    placings.push_back({players[i], static_cast<uint32_t>(1 + better)});
  }
  return placings;
}

// Each sample seats some of the players, and has a game for each seat.
std::vector<Rating> SimulateRatings(const RatedField& field, Random& random) {
  RatingTally tally(field.elos.size());
  for (int sample = 0; sample < field.samples; ++sample) {
    std::vector<size_t> players(field.elos.size());
    for (size_t i = 0; i < players.size(); ++i) players[i] = i;
    while (players.size() > field.seats)
      players.erase(players.begin() + random.Below(players.size()));
    Placings game;
    for (size_t i = 0; i < field.seats; ++i) {
      if (i == 0 || random.Below(100) >= 100 * field.repeated)
        game = PlayRatedGame(field, players, random);
      tally.AddGame(game);
    }
    tally.EndSample();
  }
  return tally.Rate(0);
}

TEST(RatingsTest, TwoPlayersAreRatedByTheirOddsWithOneImaginedDraw) {
  RatingTally tally(2);
  AddDuels(tally, 1, 0, 30);
  AddDuels(tally, 0, 1, 10);
  for (int i = 0; i < 4; ++i) tally.AddGame(Placings{{1, 1}, {0, 1}});
  tally.EndSample();
  const std::vector<Rating> ratings = tally.Rate(0);
  EXPECT_EQ(ratings[0].elo, 0);
  EXPECT_FALSE(ratings[0].interval.has_value());
  EXPECT_NEAR(*ratings[1].elo, 400 * std::log10(32.5 / 12.5), 1e-6);
  EXPECT_EQ(ratings[1].verdict, Verdict::kSecondIsBetter);
  EXPECT_NEAR(*tally.Rate(1)[0].elo, -*ratings[1].elo, 1e-6);
  EXPECT_EQ(tally.Rate(1)[0].verdict, Verdict::kFirstIsBetter);
  ASSERT_EQ(tally.Pairs().size(), 1);
  EXPECT_EQ(tally.Pairs()[0].first_ahead, 10);
  EXPECT_EQ(tally.Pairs()[0].tied, 4);
  EXPECT_EQ(tally.Pairs()[0].second_ahead, 30);
}

TEST(RatingsTest, AFewWinsAreNoVerdictButMoreAre) {
  RatingTally tally(2);
  AddDuels(tally, 1, 0, 1);
  EXPECT_FALSE(tally.Rate(0)[1].interval.has_value());
  AddDuels(tally, 1, 0, 4);
  EXPECT_LT(tally.Rate(0)[1].interval->low, 0);
  EXPECT_EQ(tally.Rate(0)[1].verdict, Verdict::kNotEnoughData);
  AddDuels(tally, 1, 0, 3);
  EXPECT_GT(tally.Rate(0)[1].interval->low, 0);
  EXPECT_EQ(tally.Rate(0)[1].verdict, Verdict::kSecondIsBetter);
}

TEST(RatingsTest, ABotAgainstItselfIsEvenButNotCertainlySo) {
  RatingTally tally(2);
  for (int seed = 0; seed < 50; ++seed) {
    tally.AddGame(Placings{{0, 1}, {1, 2}});
    tally.AddGame(Placings{{1, 1}, {0, 2}});
    tally.EndSample();
  }
  const Rating rating = tally.Rate(0)[1];
  EXPECT_EQ(rating.elo, 0);
  EXPECT_NEAR(rating.interval->high, 14, 1);
  EXPECT_EQ(rating.verdict, Verdict::kNoDifference);
}

TEST(RatingsTest, ALongChainOfPerfectRecordsIsFinite) {
  constexpr size_t kPlayers = 100;
  RatingTally tally(kPlayers);
  for (size_t i = 1; i < kPlayers; ++i) AddDuels(tally, i, i - 1, 20);
  const std::vector<Rating> ratings = tally.Rate(0);
  const auto share = [&](size_t better, size_t worse) {
    return ExpectedScore(*ratings[better].elo - *ratings[worse].elo);
  };
  for (size_t i = 1; i < kPlayers; ++i) {
    // What those from i on gain on their 20 wins, they lose on imagined draws.
    double lost = 0;
    for (size_t better = i; better < kPlayers; ++better) {
      for (size_t worse = 0; worse < i; ++worse)
        lost += (share(better, worse) - 0.5) / (kPlayers - 1);
    }
    EXPECT_NEAR(20 * (1 - share(i, i - 1)), lost, 1e-6);
    EXPECT_GT(*ratings[i].elo, *ratings[i - 1].elo);
    EXPECT_TRUE(std::isfinite(ratings[i].interval->high));
  }
}

TEST(RatingsTest, OnlyPlayersLinkedWithTheAnchorAreRated) {
  RatingTally tally(5);
  EXPECT_FALSE(tally.Rate(0)[0].elo.has_value());
  AddDuels(tally, 0, 3, 5);
  AddDuels(tally, 1, 2, 5);
  const std::vector<Rating> ratings = tally.Rate(3);
  EXPECT_NEAR(*ratings[0].elo, 400 * std::log10(11), 1e-6);
  for (const int player : {1, 2, 4})
    EXPECT_FALSE(ratings[player].elo.has_value()) << player;
}

TEST(RatingsTest, OrderChangesNothingAndRepeatsTakeNoMemory) {
  const RatedField field{"", {0, 50, 100, 150}, 3, 0, 0};
  Random random(2);
  std::vector<Placings> games;
  for (size_t i = 0; i < 60; ++i) {
    const std::vector<size_t> players = {i % 4, (i + 1) % 4, (i + 2) % 4};
    games.push_back(PlayRatedGame(field, players, random));
  }
  const auto add_all = [&](RatingTally& tally) {
    for (const Placings& game : games) {
      tally.AddGame(game);
      tally.EndSample();
    }
  };
  RatingTally forward(4);
  add_all(forward);
  std::ranges::reverse(games);
  RatingTally backward(4);
  add_all(backward);
  for (size_t i = 1; i < 4; ++i) {
    EXPECT_EQ(forward.Rate(0)[i].elo, backward.Rate(0)[i].elo);
    EXPECT_EQ(forward.Rate(0)[i].interval->low,
              backward.Rate(0)[i].interval->low);
  }
  add_all(backward);
  EXPECT_EQ(forward.bytes(), backward.bytes());
}

TEST(RatingsTest, IntervalsCoverTheTruthAbout95PercentOfTheTime) {
  constexpr int kRuns = 1000;
  Random random(3);
  for (const RatedField& field :
       {RatedField{"duel", {0, 60}, 2, 50, 0},
        RatedField{"repeated", {0, -120}, 2, 50, 0.9},
        RatedField{"few", {0, 30}, 2, 15, 0.5},
        RatedField{"lopsided", {0, 350}, 2, 80, 0.3},
        RatedField{"melee", {0, 100, -80}, 3, 30, 0.6},
        RatedField{"ladder", {0, 100, -80, 200}, 2, 100, 0.5}}) {
    double covered = 0;
    for (int run = 0; run < kRuns; ++run) {
      const std::vector<Rating> ratings = SimulateRatings(field, random);
      const size_t player = 1 + run % (ratings.size() - 1);
      const Interval interval = *ratings[player].interval;
      const double truth = field.elos[player];
      covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
    }
    EXPECT_NEAR(covered / kRuns, 0.955, 0.03) << field.name;
    RecordProperty(field.name, static_cast<int>(covered));
  }
}

TEST(RatingsTest, EqualPlayersAreSeldomToldApart) {
  constexpr int kRuns = 300;
  const RatedField field{"", {0, 0, 0, 0}, 4, 15, 0.7};
  Random random(4);
  int errors = 0;
  for (int run = 0; run < kRuns; ++run) {
    const std::vector<Rating> ratings = SimulateRatings(field, random);
    errors += std::any_of(ratings.begin() + 1, ratings.end(),
                          [](const Rating& rating) {
                            return rating.verdict != Verdict::kNoDifference;
                          })
                  ? 1
                  : 0;
  }
  EXPECT_LE(errors, kRuns * 0.05);
}

}  // namespace
}  // namespace snakepit
