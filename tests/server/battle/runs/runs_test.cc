#include <map>
#include <semaphore>
#include <set>
#include <vector>

#include "gtest/gtest.h"
#include "server/battle/play/diagnosis.h"
#include "server/battle/runs/live_matches.h"
#include "server/battle/runs/schedule.h"
#include "tests/server/battle/battle_support.h"

namespace snakepit::battle {
namespace {

bool Always() { return true; }
bool Never() { return false; }

TEST(ScheduleTest, SeatsEveryGroupOnceInEachRotation) {
  for (uint32_t bots = 1; bots <= 10; ++bots) {
    for (uint32_t seats = 1; seats <= std::min(bots, 8U); ++seats) {
      const Schedule schedule(bots, {.seats = seats});
      std::set<std::vector<uint32_t>> seatings;
      std::map<std::pair<uint32_t, uint32_t>, uint64_t> times_in_seat;
      for (uint64_t game = 0; game < schedule.games_per_seed(); ++game) {
        const std::vector<uint32_t> seating = schedule.Seating(game);
        ASSERT_EQ(seating, schedule.Seating(game + schedule.games_per_seed()));
        ASSERT_EQ(std::set(seating.begin(), seating.end()).size(), seats);
        ASSERT_TRUE(seatings.insert(seating).second);
        for (uint32_t seat = 0; seat < seats; ++seat)
          ++times_in_seat[{seating[seat], seat}];
      }
      ASSERT_EQ(times_in_seat.size(), bots * seats);
      for (const auto& [where, times] : times_in_seat)
        ASSERT_EQ(times * bots, schedule.games_per_seed());
    }
  }
}

Result PlayGreedy(const Rules& rules, uint64_t seed, ShouldPause should_pause) {
  const ResolvedBot greedy = *ResolveBot("greedy");
  Match match(rules, seed, std::vector<Occupant>(rules.seats, {0, &greedy}),
              true);
  while (!match.PlayToEnd(should_pause)) continue;
  return match.TakeResult(0);
}

std::vector<absl::string_view> LettersOf(const Result& result) {
  std::vector<absl::string_view> letters;
  letters.reserve(result.seats.size());
  for (const SeatResult& seat : result.seats) letters.push_back(seat.moves);
  return letters;
}

TEST(MatchTest, PausesChangeNothingAndTheMovesGiveTheResult) {
  for (uint32_t seed = 0; seed < 64; ++seed) {
    const Rules rules = {.mode = kModes[seed % 4], .seats = 1 + seed / 8};
    const Result result = PlayGreedy(rules, seed, Never);
    EXPECT_EQ(LettersOf(PlayGreedy(rules, seed, Always)), LettersOf(result));

    Diagnosis diagnosis(*Replayer::Start(rules, seed, LettersOf(result)),
                        nullptr);
    while (!diagnosis.Advance(Always)) continue;
    EXPECT_EQ(diagnosis.replayer().CheckResult(result), absl::OkStatus());
    for (size_t seat = 0; seat < rules.seats; ++seat) {
      const Ending& ending = diagnosis.endings()[seat];
      EXPECT_EQ(ending.cause, result.seats[seat].cause);
      const size_t fatal_moves = ending.cause == Cause::kNone ? 0 : 1;
      EXPECT_EQ(ending.turn, result.seats[seat].moves.size() - fatal_moves);
      EXPECT_EQ(ending.explanation.find("seat -1"), std::string::npos);
      EXPECT_LE(ending.last_free_turn, ending.turn);
    }
  }
}

TEST(LiveMatchesTest, RemoteSeatsPlayTheSameGamesAsBuiltInOnes) {
  constexpr uint64_t kGames = 10;
  const Rules rules = {.seats = 4};
  const ResolvedBot greedy = *ResolveBot("greedy");
  const std::vector<Occupant> occupants = {{}, {}, {0, &greedy}, {0, &greedy}};
  std::counting_semaphore<> wakes(0);
  WorkerPool pool(2);
  const TurnClock clock;
  std::vector<Turn> unanswered;
  std::map<uint64_t, Result> results;
  const auto listen = [&](uint64_t game, Match& match, std::span<Turn> turns) {
    if (match.game().is_over()) {
      results[game] = match.TakeResult(game);
    } else {
      unanswered.insert(unanswered.end(), turns.begin(), turns.end());
    }
  };
  LiveMatches matches(clock, std::nullopt, listen, [&] { wakes.release(); });
  const auto lanes = std::make_shared<Lanes>(pool.AddShare(), 2);
  std::map<TurnId, std::unique_ptr<Bot>> bots;
  for (uint64_t seed = 0; seed < kGames; ++seed) {
    matches.Begin(seed, Match(rules, seed, occupants, true), lanes, nullptr);
    for (const int seat : {0, 1})
      bots[{seed, static_cast<uint32_t>(seat)}] =
          greedy.make({rules, seat, SeatStream(seed, seat)});
  }
  while (results.size() < kGames) {
    for (const Turn& turn : std::exchange(unanswered, {})) {
      const TurnId id = {turn.game, static_cast<uint32_t>(turn.seat)};
      const Position& position = turn.scene->position;
      ASSERT_EQ(matches.Take(id, position.turn(),
                             {.move = bots[id]->Think(position)}),
                absl::OkStatus());
    }
    if (!matches.PlayNext()) wakes.acquire();
  }
  for (const auto& [seed, result] : results)
    EXPECT_EQ(LettersOf(result), LettersOf(PlayGreedy(rules, seed, Never)));
}

}  // namespace
}  // namespace snakepit::battle
