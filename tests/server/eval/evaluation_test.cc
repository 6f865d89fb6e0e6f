#include "server/eval/evaluation.h"

#include <atomic>
#include <future>
#include <semaphore>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

EvaluationSpec SpecOf(const std::string& bot, const Rules& rules,
                      uint64_t games) {
  return {.setup = SetupOf(rules),
          .bot = Must(ResolveBot(bot)),
          .seeds = Must(Seeds::Given({{1, games}}))};
}

// Reads an evaluation as a client would.
class Reader {
 public:
  Reader(EvaluationSpec spec, WorkerPool::Share& pool)
      : evaluation_(Evaluation::Start(std::move(spec), pool,
                                      [news = news_] { news->release(); })) {}
  ~Reader() { evaluation_->Cancel(); }

  void AwaitNews() { news_->acquire(); }

  absl::Status ReadUntil(size_t count) {
    while (games_.size() < count) {
      absl::StatusOr<std::vector<GameResult>> ready = evaluation_->TakeReady();
      if (!ready.ok()) return ready.status();
      if (ready->empty()) AwaitNews();
      for (GameResult& game : *ready) games_.push_back(std::move(game));
    }
    return absl::OkStatus();
  }

  const std::vector<GameResult>& games() const { return games_; }

 private:
  std::shared_ptr<std::counting_semaphore<>> news_ =
      std::make_shared<std::counting_semaphore<>>(0);
  std::shared_ptr<Evaluation> evaluation_;
  std::vector<GameResult> games_;
};

TEST(EvaluationTest, GamesComeInOrderAndAlikeOnAnyNumberOfThreads) {
  for (const int threads : {1, 2, 7}) {
    WorkerPool workers(threads);
    WorkerPool::Share& pool = workers.AddShare();
    EvaluationSpec spec = SpecOf("shortcut:loop=maze", Board(6, 6), 500);
    spec.first_index = 20;
    Reader reader(spec, pool);
    ASSERT_TRUE(reader.ReadUntil(480).ok());
    ASSERT_EQ(reader.games().size(), 480);
    uint64_t index = 20;
    for (const GameResult& game : reader.games()) {
      ASSERT_EQ(game.index, index++);
      ASSERT_EQ(game.seed, index);
      ASSERT_EQ(game.score,
                PlayToEnd("shortcut:loop=maze", Board(6, 6), game.seed)
                    .game()
                    .score());
    }
  }
}

// It would never end if a game kept its worker, or outlived its reader.
TEST(EvaluationTest, AnEndlessGameSharesItsWorkerAndStopsWhenCancelled) {
  Rules rules = Board(6, 6);
  rules.starve_steps = kNoLimit;
  rules.walls = {{1, 0}, {0, 1}};
  rules.start = {.snakes = {{{3, 3}, {2, 3}}}, .apples = {{0, 0}}};
  WorkerPool workers(1);
  WorkerPool::Share& pool = workers.AddShare();
  Reader endless(SpecOf("search", rules, 10), pool);
  endless.AwaitNews();
  Reader small(SpecOf("follow", Board(6, 6), 10), pool);
  EXPECT_TRUE(small.ReadUntil(10).ok());
}

TEST(EvaluationTest, WorkParksWhileNobodyReadsAndResumesAfter) {
  Rules rules = Board(4, 4);
  rules.max_steps = 1;
  EvaluationSpec spec = SpecOf("random", rules, 1'000'000'000);
  const auto started = std::make_shared<std::atomic<uint64_t>>(0);
  spec.bot.make = [started, make = spec.bot.make](const Seat& seat) {
    ++*started;
    return make(seat);
  };
  WorkerPool workers(1);
  WorkerPool::Share& pool = workers.AddShare();
  Reader reader(spec, pool);
  // The only worker alternates between this task and the run, until that parks.
  std::promise<uint64_t> parked;
  pool.Post(&parked, [&, before = uint64_t{0},
                      still = 0](const WorkerPool::TimeSlice&) mutable {
    still = std::exchange(before, *started) == *started && before > 0
                ? still + 1
                : 0;
    if (still < 100) return WorkerPool::Next::kAnotherSlice;
    parked.set_value(before);
    return WorkerPool::Next::kDone;
  });
  const uint64_t played = parked.get_future().get();
  EXPECT_LT(played, 100'000);
  EXPECT_TRUE(reader.ReadUntil(played + 1).ok());
}

TEST(EvaluationTest, AFailingGameFollowsTheGamesBeforeIt) {
  EvaluationSpec spec = SpecOf("follow", Board(6, 6), 1000);
  spec.recording.moves = true;
  spec.max_moves = 350;
  size_t short_games = 0;
  while (
      PlayToEnd("follow", Board(6, 6), short_games + 1).game().score().steps <=
      350)
    ++short_games;
  ASSERT_GT(short_games, 0);
  WorkerPool workers(3);
  WorkerPool::Share& pool = workers.AddShare();
  Reader reader(spec, pool);
  EXPECT_TRUE(absl::IsResourceExhausted(reader.ReadUntil(1000)));
  EXPECT_EQ(reader.games().size(), short_games);
}

TEST(WorkerPoolTest, CallsTakeTurnsHoweverManyTasksTheyHave) {
  std::string order;
  {
    std::promise<void> posted;
    WorkerPool workers(1);
    WorkerPool::Share& pool = workers.AddShare();
    pool.Post(nullptr, [&](const WorkerPool::TimeSlice&) {
      posted.get_future().wait();
      return WorkerPool::Next::kDone;
    });
    const char* const calls = "ab";
    for (const int call : {0, 0, 0, 0, 1, 1}) {
      pool.Post(calls + call,
                [&order, name = calls[call]](const WorkerPool::TimeSlice&) {
                  order.push_back(name);
                  return WorkerPool::Next::kDone;
                });
    }
    posted.set_value();
  }
  EXPECT_EQ(order, "ababaa");
}

// One user has nine calls with long turns, and the other a single short one.
TEST(WorkerPoolTest, SharesGetEqualTimeWhateverTheirCalls) {
  using std::chrono::microseconds;
  std::array<WorkerPool::Clock::duration, 2> used = {};
  {
    std::atomic<int> turns_left = 600;
    std::promise<void> posted;
    WorkerPool workers(1);
    const std::array shares = {&workers.AddShare(), &workers.AddShare()};
    workers.AddShare().Post(nullptr, [&](const WorkerPool::TimeSlice&) {
      posted.get_future().wait();
      return WorkerPool::Next::kDone;
    });
    const char* const calls = "0111111111";
    for (const char* call = calls; *call != '\0'; ++call) {
      const int user = *call - '0';
      shares[user]->Post(call, [&, user](const WorkerPool::TimeSlice&) {
        const auto start = WorkerPool::Clock::now();
        std::this_thread::sleep_for(microseconds(user == 0 ? 500 : 2000));
        used[user] += WorkerPool::Clock::now() - start;
        return --turns_left > 0 ? WorkerPool::Next::kAnotherSlice
                                : WorkerPool::Next::kDone;
      });
    }
    posted.set_value();
  }
  // By turns it would be a quarter, and by calls a thirty-sixth.
  EXPECT_GT(used[0] * 2, used[1]);
  EXPECT_GT(used[1] * 2, used[0]);
}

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
