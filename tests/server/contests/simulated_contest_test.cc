// Drives real contests through joins, lateness, sleep, leaving, stalls,
// crashes, corrections, closing and finals, in an order that a seed decides, on
// a clock that the test sets.

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "server/base/log.h"
#include "server/contests/ladder.h"
#include "server/contests/solo_contest.h"
#include "tests/server/contests/simulation.h"

namespace snakepit::contests {
namespace {

constexpr uint64_t kSeeds = 3;
constexpr uint32_t kSoloGames = 40;

class LadderSimulation : public Simulation<Ladder, Ladder::Player> {
 public:
  LadderSimulation(uint64_t seed, int threads)
      : Simulation({.ladder = {{.width = 7,
                                .height = 7,
                                .seats = 2 + static_cast<uint32_t>(seed % 3)}},
                    .built_in = {"greedy"}},
                   seed, threads) {}

 private:
  absl::StatusOr<std::shared_ptr<Ladder::Player>> Enter(
      const Person& person) override {
    return contest().Join(person.entrant, std::nullopt, OneIn(2) ? 0 : 3,
                          MakeResources());
  }
  void Leave(Ladder::Player& player) override {
    contest().Leave(player, absl::OkStatus());
  }

  bool Play(Person& person, Ladder::Player& player) override {
    // Its machine may take in messages while it sleeps, as a proxy does.
    const bool is_asleep = IsAsleep(person);
    if (!is_asleep && player.is_silent) contest().Hear(player);
    while (const std::optional<Ladder::News> news =
               contest().TakeNews(player)) {
      if (news->result != nullptr) {
        EXPECT_EQ(
            book().ReadGames({.last = news->result->id, .count = 1})->at(0).id,
            news->result->id)
            << "told before it was stored";
        EXPECT_EQ(book().ReadReplay(news->result->id).ok(),
                  !book().IsSealed(*news->result));
        if (is_asleep && player.is_silent) ++person.games_lost_asleep;
        EXPECT_LE(person.games_lost_asleep, 1);
      } else if (!is_asleep && news->turn.scene && !news->ends_game) {
        const TurnId id = {news->turn.game,
                           static_cast<uint32_t>(news->turn.seat)};
        const uint32_t turn = news->turn.scene->position.turn();
        // Repeated and stale answers must do no harm.
        for (const uint32_t answered : {turn, turn, turn / 2})
          EXPECT_EQ(contest().Take(player, id, answered, {.move = AnyMove()}),
                    absl::OkStatus());
      }
    }
    return !player.ending.has_value();
  }

  void CheckGame(const GameRecord& game) override {
    std::set<std::string> owners;
    for (size_t seat = 0; seat < game.seats.size(); ++seat) {
      const std::string owner = book().RowOf(game.entries[seat])->entry->owner;
      EXPECT_TRUE(owner.empty() || owners.insert(owner).second ||
                  game.final != 0);
      EXPECT_FALSE(IsPrompt(game.entries[seat]) &&
                   game.seats[seat].missed.late > 0);
    }
  }
};

// A final in the middle of a ladder's games, among all its entries.
class FinalSimulation : public LadderSimulation {
 public:
  FinalSimulation(uint64_t seed, int threads, bool is_bracket)
      : LadderSimulation(seed, threads),
        settings_{.is_bracket = is_bracket,
                  .games = 4,
                  .wait_seconds = 1,
                  .games_at_once = static_cast<uint32_t>(seed % 3)} {}

 private:
  void Organize(int tick) override {
    if (tick != kTicks / 2) return;
    FinalPlan plan = {settings_};
    for (EntryId id = 1; book().RowOf(id).ok(); ++id)
      if (!book().RowOf(id)->is_removed)
        plan.entries.push_back(absl::StrCat(id));
    ASSERT_EQ(contest().StartFinal("teacher", plan), absl::OkStatus());
    EXPECT_FALSE(contest().StartFinal("teacher", plan).ok());
    people().back().stays_away = true;
  }

  void CheckFinals(const std::vector<GameRecord>& stored) override {
    using Pair = std::pair<EntryId, EntryId>;
    std::map<Pair, std::multiset<uint64_t>> seeds;  // By seating.
    std::map<Pair, double> points;  // Of the first, against the second.
    for (const GameRecord& game : stored) {
      if (game.final == 0) continue;
      seeds[{game.entries[0], game.entries[1]}].insert(game.seed);
      for (size_t seat = 0; seat < 2; ++seat) {
        const EntryId id = game.entries[seat];
        EXPECT_FALSE(game.HasForfeited(seat) && IsPrompt(id) &&
                     !WasEverRemoved(id));
        if (game.seats[seat].place == 1)
          points[{id, game.entries[1 - seat]}] +=
              game.seats[1 - seat].place == 1 ? 0.5 : 1;
      }
    }
    const auto standings = book().LastStandings();
    const FinalStandings& final = standings->finals.at(0);
    const size_t size = final.record->entries.size();
    EXPECT_TRUE(final.is_finished);
    EXPECT_EQ(final.games, final.planned_games);
    ASSERT_EQ(seeds.size(), (settings_.is_bracket ? 2 : size) * (size - 1));
    for (const auto& [seating, own] : seeds) {
      EXPECT_EQ(own, seeds.at({seating.second, seating.first}));
      EXPECT_EQ(std::set(own.begin(), own.end()).size(), own.size());
      EXPECT_TRUE(settings_.is_bracket || (own == seeds.begin()->second &&
                                           own.size() == settings_.games / 2));
    }
    for (const BracketTie& tie : final.ties) {
      const EntryId loser = tie.entries[tie.winner == tie.entries[0] ? 1 : 0];
      EXPECT_GE(points[Pair(tie.winner, loser)],
                points[Pair(loser, tie.winner)]);
    }
    for (const Row& row : final.rows) {
      double sum = 0;
      for (const EntryId other : final.record->entries) {
        if (settings_.is_bracket || !book().RowOf(other)->is_removed)
          sum += points[{row.entry->id, other}];
      }
      EXPECT_EQ(row.final->points(), sum);
      EXPECT_TRUE(!settings_.is_bracket ||
                  row.entry->id != final.ties.back().winner || row.rank == 1);
    }
  }

  const FinalSettings settings_;
};

Setup SmallBoard() {
  Setup setup;
  setup.rules.width = setup.rules.height = 6;
  return setup;
}

class SoloSimulation : public Simulation<SoloContest, Attempt> {
 public:
  SoloSimulation(uint64_t seed, int threads)
      : Simulation(
            {.solo = SmallBoard(), .games = kSoloGames, .built_in = {"greedy"}},
            seed, threads) {}

 private:
  absl::StatusOr<std::shared_ptr<Attempt>> Enter(
      const Person& person) override {
    EntryId& latest = latest_[person.entrant.owner];
    auto attempt = contest().Submit(person.entrant, OneIn(2) ? latest : 0,
                                    std::nullopt, 1, MakeResources());
    if (!attempt.ok()) return attempt;
    latest = (*attempt)->entry_id();
    unanswered_[latest].clear();
    return attempt;
  }
  void Leave(Attempt& attempt) override {
    attempt.End(absl::OkStatus(), /*loses_open_games=*/true);
  }

  bool Play(Person& person, Attempt& attempt) override {
    std::vector<uint64_t>& unanswered = unanswered_[attempt.entry_id()];
    if (!IsAsleep(person) && !unanswered.empty()) {
      attempt.Hear();
      // The game may have timed out by now, or be about to.
      for (const uint64_t game : std::exchange(unanswered, {}))
        EXPECT_EQ(attempt.Take(game, {.moves = {AnyMove()}}), absl::OkStatus());
    }
    const auto note = [&](const CustomRun::Turn& turn) {
      if (!turn.game.is_over()) unanswered.push_back(turn.id.game);
      if (turn.game.score().outcome == Outcome::kTimeout && IsAsleep(person))
        ++person.games_lost_asleep;
      EXPECT_LE(person.games_lost_asleep, 1);
    };
    const absl::StatusOr<Attempt::Progress> progress =
        attempt.Advance(note, [] { return false; });
    return progress.ok() && !progress->has_ended;
  }

  void CheckGame(const GameRecord& game) override {
    const EntryId id = game.entries.front();
    EXPECT_LT(game.number, kSoloGames);
    EXPECT_EQ(game.seed, book().RowOf(id)->entry->Seed(game.number));
    EXPECT_FALSE(IsPrompt(id) && game.score.outcome == Outcome::kTimeout);
  }

  std::map<std::string, EntryId> latest_;
  std::map<EntryId, std::vector<uint64_t>> unanswered_;
};

// The number of worker threads.
class SimulatedContestTest : public testing::TestWithParam<int> {
  void SetUp() override { SetLeastSeverity(Severity::kWarning); }
};

TEST_P(SimulatedContestTest, ALadderKeepsItsPromises) {
  for (uint64_t seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    LadderSimulation(seed, GetParam()).Run(/*with_corrections=*/seed != 0);
  }
}

TEST_P(SimulatedContestTest, ASoloContestKeepsItsPromises) {
  for (uint64_t seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    SoloSimulation(seed, GetParam()).Run(/*with_corrections=*/seed != 0);
  }
}

TEST_P(SimulatedContestTest, AFinalIsEqualForAll) {
  for (uint64_t seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const bool is_bracket = (seed % 2 == 0) == (GetParam() == 0);
    FinalSimulation(seed, GetParam(), is_bracket)
        .Run(/*with_corrections=*/seed != 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Threads, SimulatedContestTest, testing::Values(0, 2));

}  // namespace
}  // namespace snakepit::contests
