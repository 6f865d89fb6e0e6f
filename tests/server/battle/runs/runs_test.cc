#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "server/battle/play/diagnosis.h"
#include "server/battle/runs/live_match.h"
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
  Match match(rules, seed, std::vector<Sitter>(rules.seats, {0, &greedy}),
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

    Diagnosis diagnosis(*Replayer::Start(rules, seed, LettersOf(result)));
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

// A client on a thread of its own, which plays one seat as `greedy` would.
class ThreadClient {
 public:
  void Tell(std::shared_ptr<const Scene> scene) {
    const std::lock_guard lock(mutex_);
    scenes_.push_back(std::move(scene));
    told_.notify_one();
  }

  void Play(LiveMatch& live, const Seat& seat) {
    const std::unique_ptr<Bot> bot = ResolveBot("greedy")->make(seat);
    for (auto scene = Next(); !scene->is_over; scene = Next()) {
      EXPECT_EQ(live.Take(seat.index, scene->position.turn(),
                          {.move = bot->Think(scene->position)}),
                absl::OkStatus());
    }
  }

 private:
  std::shared_ptr<const Scene> Next() {
    std::unique_lock lock(mutex_);
    told_.wait(lock, [&] { return !scenes_.empty(); });
    std::shared_ptr<const Scene> scene = std::move(scenes_.front());
    scenes_.pop_front();
    return scene;
  }

  std::mutex mutex_;
  std::condition_variable told_;
  std::deque<std::shared_ptr<const Scene>> scenes_;
};

TEST(LiveMatchTest, SeatsOfDifferentClientsPlayTheSameGameAsBuiltInOnes) {
  const Rules rules = {.seats = 4};
  const ResolvedBot greedy = *ResolveBot("greedy");
  const std::vector<Sitter> sitters = {{}, {}, {0, &greedy}, {0, &greedy}};
  WorkerPool pool(2);
  const auto thinkers = std::make_shared<Thinkers>(pool.AddShare(), 2);
  for (uint64_t seed = 0; seed < 10; ++seed) {
    std::array<ThreadClient, 2> clients;
    Result result;
    const auto live = std::make_shared<LiveMatch>(
        Match(rules, seed, sitters, true), thinkers, [&](Match& match) {
          const auto scene = std::make_shared<const Scene>(match);
          if (scene->is_over) result = match.TakeResult(0);
          for (const int seat : {0, 1})
            if (IsToldOf(match, seat)) clients[seat].Tell(scene);
        });
    live->Begin();
    std::thread other(
        [&] { clients[1].Play(*live, {rules, 1, SeatStream(seed, 1)}); });
    clients[0].Play(*live, {rules, 0, SeatStream(seed, 0)});
    other.join();
    live->Cancel();  // Waits for the listener.
    EXPECT_EQ(LettersOf(result), LettersOf(PlayGreedy(rules, seed, Never)));
  }
}

}  // namespace
}  // namespace snakepit::battle
