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

// Each entry is `step` Elo points stronger than the one before.
class SimulatedLadder {
 public:
  SimulatedLadder(EntryId players, uint32_t seats, uint64_t seed,
                  double step = 20)
      : step_(step),
        last_(kHouseBots + players),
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
  double EloOf(EntryId id) const { return step_ * (id - 1); }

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
    std::vector<Row> rows;
    for (EntryId id = 1; id <= last_; ++id) {
      rows.push_back({.entry = std::make_shared<Entry>(Entry{{}, id}),
                      .games = games_[id]});
    }
    RankLadder(rows, totals_.Rate(last_, seats_));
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

  const double step_;
  const EntryId last_;
  const uint32_t seats_;
  Random random_;
  Matchmaker matchmaker_;
  TurnClock::Time now_ = {};
  std::multimap<TurnClock::Time, std::vector<EntryId>> open_;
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
      const double truth = ladder.EloOf(row.entry->id);
      ++all;
      covered += row.rating.interval->low <= truth &&
                 truth <= row.rating.interval->high;
    }
  }
  EXPECT_EQ(all, 600);
  EXPECT_GE(covered, 0.92 * all);
  EXPECT_LE(covered, 0.99 * all);
}

TEST_P(SimulatedLadderTest, CouldBeCoversTheTrueRank) {
  constexpr int kTrials = 60;
  // From a field of near equals to one in which most games are foregone.
  for (const double step : {1, 20, 250}) {
    std::map<uint32_t, int> misses;  // By true rank.
    int all = 0;
    for (uint64_t seed = 0; seed < kTrials; ++seed) {
      SimulatedLadder ladder(8, GetParam(), seed, step);
      ladder.PlayUntilOneHas(50);
      std::vector<Row> rows = ladder.Standings();
      std::erase_if(rows, [](const Row& row) { return row.rank == 0; });
      std::ranges::sort(rows, std::ranges::greater(),
                        [](const Row& row) { return row.entry->id; });
      for (uint32_t rank = 1; rank <= rows.size(); ++rank, ++all)
        misses[rank] +=
            rank < rows[rank - 1].best_rank || rank > rows[rank - 1].worst_rank;
    }
    EXPECT_GE(all, 10 * kTrials);
    for (const auto& [rank, count] : misses)
      EXPECT_LE(count, 0.05 * kTrials) << rank << " at " << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Seats, SimulatedLadderTest, testing::Values(2, 4));

// Duels between chosen entries.
class Duels {
 public:
  void Add(EntryId winner, EntryId loser) {
    totals_.Add(
        {.entries = {winner, loser}, .seats = {{.place = 1}, {.place = 2}}});
    ++games_[winner];
    ++games_[loser];
  }

  std::map<EntryId, Row> RowsById() const {
    std::vector<Row> rows;
    rows.reserve(games_.size());
    for (const auto& [id, games] : games_)
      rows.push_back(
          {.entry = std::make_shared<Entry>(Entry{{}, id}), .games = games});
    RankLadder(rows, totals_.Rate(games_.rbegin()->first, 2));
    std::map<EntryId, Row> by_id;
    for (const Row& row : rows) by_id[row.entry->id] = row;
    return by_id;
  }

 private:
  LadderTotals totals_;
  std::map<EntryId, uint64_t> games_;
};

// All bots are equally strong. One plays its games under one name, and another
// shares as many among several names, of which only the best counts.
TEST(LadderRankTest, EnteringManyTimesForAFewGamesGainsNothing) {
  constexpr EntryId kField = 4;
  constexpr EntryId kHonest = kField + 1;
  constexpr int kTrials = 200;
  Random random(1);
  for (const auto& [names, games] :
       {std::pair(8, 2), {20, 29}, {8, 30}, {20, 30}, {4, 100}}) {
    int cheat_is_ahead = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      Duels duels;
      const auto play = [&](EntryId a, EntryId b) {
        random.Below(2) == 0 ? duels.Add(a, b) : duels.Add(b, a);
      };
      for (int game = 0; game < std::max(names * games, 60); ++game)
        play(kHonest, 1 + game % kField);
      for (int game = 0; game < names * games; ++game)
        play(kHonest + 1 + game / games, 1 + game % kField);
      const std::map<EntryId, Row> rows = duels.RowsById();
      cheat_is_ahead += std::any_of(
          rows.upper_bound(kHonest), rows.end(), [&](const auto& other) {
            return other.second.rank != 0 &&
                   other.second.rank < rows.at(kHonest).rank;
          });
    }
    // With one name each, it would be ahead half of the time.
    EXPECT_LE(cheat_is_ahead, games < 30 ? 0 : kTrials / 2)
        << names << " names, " << games << " games";
  }
}

TEST(LadderRankTest, ALossNeverLiftsAnEntryAboveItsFormerEqual) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    // Entries 1 and 2 have the same record, which is often perfect.
    Duels duels;
    const auto losses_in_ten = random.Below(3) * 5;
    for (int game = 0; game < 30; ++game) {
      const EntryId rival = 3 + random.Below(1 + trial % 3);
      const bool is_lost = random.Below(10) < losses_in_ten;
      for (const EntryId twin : {1, 2})
        is_lost ? duels.Add(rival, twin) : duels.Add(twin, rival);
    }
    // The winner is a newcomer, or an entry that has always won.
    for (int game = 0; game < trial % 4 * 20; ++game) duels.Add(6, 3);
    duels.Add(6, 2);
    const std::map<EntryId, Row> rows = duels.RowsById();
    EXPECT_LT(rows.at(2).rating.elo, rows.at(1).rating.elo);
    EXPECT_GE(rows.at(2).rank, rows.at(1).rank);
  }
}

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
    EXPECT_EQ(backward.Rate(9, 2)[id].rating.elo, row.rating.elo);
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
  TurnClock::Time now = {};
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
  const TurnClock::Time now = {};
  matchmaker.Arrive(2, "old", now);
  EXPECT_EQ(std::ranges::count(matchmaker.Pair(now).at(0), 1), 7);
  matchmaker.Free(2, now, milliseconds(10));
  matchmaker.Depart(2);
  matchmaker.Arrive(2, "old", now);
  EXPECT_TRUE(matchmaker.Pair(now).empty());
  matchmaker.Arrive(3, "new", now);
  EXPECT_EQ(std::ranges::count(matchmaker.Pair(now).at(0), 2), 1);
}

TEST(MatchmakerTest, ACrowdMeetsItselfWhileTheBuiltInBotsAreBehind) {
  for (const uint32_t seats : {2, 4}) {
    Matchmaker matchmaker(seats, {1, 2, 3}, /*seed=*/1);
    size_t house_games = 0;
    size_t seated = 0;
    // Each arrives alone, and would at once be given a built-in bot.
    for (EntryId id = kHouseBots + 1; id <= kHouseBots + 102; ++id) {
      matchmaker.Arrive(id, absl::StrCat(id), {});
      for (const auto& game :
           matchmaker.Pair({}, 2 - static_cast<int>(house_games))) {
        house_games += std::ranges::min(game) <= kHouseBots ? 1 : 0;
        seated += std::ranges::count_if(
            game, [](EntryId seat) { return seat > kHouseBots; });
      }
    }
    EXPECT_EQ(house_games, 2);
    EXPECT_EQ(seated, 102);
  }
}

}  // namespace
}  // namespace snakepit::contests
