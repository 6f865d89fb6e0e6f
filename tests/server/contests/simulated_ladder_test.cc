// Ladders of imagined bots whose strength is known, on an imagined clock.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "server/contests/matchmaker.h"
#include "server/contests/standings.h"

namespace snakepit::contests {
namespace {

using std::chrono::milliseconds;

constexpr EntryId kHouseBots = 3;

// Entry i is 20 Elo points stronger than entry i - 1.
class SimulatedLadder {
 public:
  SimulatedLadder(EntryId players, uint32_t seats, uint64_t seed)
      : last_(kHouseBots + players),
        seats_(seats),
        random_(seed),
        matchmaker_(seats, {1, 2, 3}, seed),
        games_(last_ + 1) {
    for (EntryId id = kHouseBots + 1; id <= last_; ++id) {
      matchmaker_.Arrive(id, OwnerOf(id), now_);
      matchmaker_.SetAnswering(id, true);
    }
  }

  // Each user has two entries.
  static std::string OwnerOf(EntryId id) { return absl::StrCat(id / 2); }
  static double EloOf(EntryId id) { return 20.0 * (id - 1); }

  void PlayUntilOneHas(uint64_t games) {
    while (*std::max_element(&games_[kHouseBots + 1], &games_[last_] + 1) <
           games) {
      for (std::vector<EntryId>& entries : matchmaker_.Pair(now_))
        open_.emplace(now_ + milliseconds(500 + random_.Below(3000)), entries);
      now_ += milliseconds(100);
      while (!open_.empty() && open_.begin()->first <= now_)
        Finish(open_.extract(open_.begin()).mapped());
    }
  }

  std::vector<Row> Standings() const {
    const std::vector<Rating> ratings = totals_.Rate(last_, 1, seats_);
    std::vector<Row> rows;
    for (EntryId id = 1; id <= last_; ++id) {
      rows.push_back({.entry = std::make_shared<Entry>(Entry{{}, id}),
                      .games = games_[id],
                      .rating = ratings[id]});
    }
    RankLadder(rows, 1);
    return rows;
  }

  const std::vector<GameRecord>& played() const { return played_; }

 private:
  // With Gumbel noise, each two finish in the order that Bradley-Terry gives.
  void Finish(const std::vector<EntryId>& entries) {
    std::vector<double> form;
    std::set<std::string> owners;
    for (const EntryId id : entries) {
      const double uniform = (random_.Below(1 << 30) + 0.5) / (1 << 30);
      form.push_back(EloOf(id) * std::log(10) / 400 -
                     std::log(-std::log(uniform)));
      ++games_[id];
      if (id <= kHouseBots) continue;
      EXPECT_TRUE(owners.insert(OwnerOf(id)).second);
      matchmaker_.Free(id, now_, {});
    }
    GameRecord game = {.entries = entries};
    for (const double own : form) {
      const auto ahead = std::ranges::count_if(
          form, [&](double other) { return other > own; });
      game.seats.push_back({.place = static_cast<uint32_t>(ahead + 1)});
    }
    EXPECT_EQ(entries.size(), seats_);
    totals_.Add(game);
    played_.push_back(std::move(game));
  }

  const EntryId last_;
  const uint32_t seats_;
  Random random_;
  Matchmaker matchmaker_;
  Clock::time_point now_ = {};
  std::multimap<Clock::time_point, std::vector<EntryId>> open_;
  std::vector<uint64_t> games_;
  LadderTotals totals_;
  std::vector<GameRecord> played_;
};

double Spearman(const std::vector<Row>& best_first) {
  const auto n = static_cast<double>(best_first.size());
  double squares = 0;
  for (size_t i = 0; i < best_first.size(); ++i)
    squares +=
        std::pow(n - static_cast<double>(i + best_first[i].entry->id), 2);
  return 1 - 6 * squares / (n * (n * n - 1));
}

class SimulatedLadderTest : public testing::TestWithParam<uint32_t> {};

TEST_P(SimulatedLadderTest, RanksThirtyBotsWithin200GamesEach) {
  for (uint64_t seed = 0; seed < 3; ++seed) {
    SimulatedLadder ladder(30, GetParam(), seed);
    ladder.PlayUntilOneHas(200);
    const std::vector<Row> rows = ladder.Standings();
    EXPECT_GE(Spearman(rows), 0.95);
    // Everyone has a fair share, and the built-in bots do not crowd others out.
    for (const Row& row : rows) {
      EXPECT_GE(row.games, 160);
      EXPECT_LE(row.games, 500);
    }
    EXPECT_LT(rows.front().worst_rank, rows.back().best_rank);
    EXPECT_GT(rows.front().worst_rank, 1);
  }
}

TEST_P(SimulatedLadderTest, IntervalsCoverTheTruth) {
  int covered = 0;
  int all = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SimulatedLadder ladder(8, GetParam(), seed);
    ladder.PlayUntilOneHas(40);
    for (const Row& row : ladder.Standings()) {
      if (!row.rating.interval.has_value()) continue;
      const double truth = SimulatedLadder::EloOf(row.entry->id);
      ++all;
      covered += row.rating.interval->low <= truth &&
                 truth <= row.rating.interval->high;
    }
  }
  EXPECT_EQ(all, 600);
  EXPECT_GE(covered, 0.92 * all);
  EXPECT_LE(covered, 0.99 * all);
}

INSTANTIATE_TEST_SUITE_P(Seats, SimulatedLadderTest, testing::Values(2, 4));

TEST(LadderTotalsTest, AgreesWithSingleGamesInAnyOrder) {
  SimulatedLadder ladder(6, 2, 1);
  ladder.PlayUntilOneHas(30);
  RatingTally one_by_one(10);
  LadderTotals backward;
  for (auto game = ladder.played().rbegin(); game != ladder.played().rend();
       ++game) {
    backward.Add(*game);
    one_by_one.AddGame(
        std::array{Placing{game->entries[0], game->seats[0].place},
                   Placing{game->entries[1], game->seats[1].place}});
    one_by_one.EndSample();
  }
  for (const Row& row : ladder.Standings()) {
    const EntryId id = row.entry->id;
    EXPECT_EQ(backward.Rate(9, 1, 2)[id].elo, row.rating.elo);
    if (id == 1) continue;
    EXPECT_NEAR(one_by_one.Rate(1)[id].interval->low, row.rating.interval->low,
                1e-6);
  }
}

TEST(MatchmakerTest, TwoUsersKeepMeetingEachOther) {
  SimulatedLadder ladder(3, 2, 1);
  ladder.PlayUntilOneHas(200);
  const auto meetings =
      std::ranges::count_if(ladder.played(), [](const GameRecord& game) {
        return std::ranges::min(game.entries) > kHouseBots;
      });
  EXPECT_GE(meetings, 50);
}

TEST(MatchmakerTest, NobodyWaitsForAPlayerThatDoesNotAnswer) {
  Matchmaker matchmaker(2, {1, 2}, 1);
  Clock::time_point now = {};
  matchmaker.Arrive(3, "silent", now);
  ASSERT_EQ(matchmaker.Pair(now).size(), 1);
  matchmaker.Arrive(4, "quick", now);
  for (int game = 0; game < 20; ++game) {
    ASSERT_EQ(matchmaker.Pair(now).size(), 1);
    now += milliseconds(100);
    matchmaker.Free(4, now, {});
  }
}

TEST(MatchmakerTest, ARestingPlayerPlaysOnlyWhenItIsWanted) {
  Matchmaker matchmaker(8, {1}, 1);
  const Clock::time_point now = {};
  matchmaker.Arrive(2, "old", now);
  EXPECT_EQ(std::ranges::count(matchmaker.Pair(now).at(0), 1), 7);
  matchmaker.Free(2, now, milliseconds(10));
  matchmaker.Depart(2);
  matchmaker.Arrive(2, "old", now);
  EXPECT_TRUE(matchmaker.Pair(now).empty());
  matchmaker.Arrive(3, "new", now);
  EXPECT_EQ(std::ranges::count(matchmaker.Pair(now).at(0), 2), 1);
}

}  // namespace
}  // namespace snakepit::contests
