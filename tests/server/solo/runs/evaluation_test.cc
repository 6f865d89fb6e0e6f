#include "server/solo/runs/evaluation.h"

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

TEST(EvaluationTest, ThreadsAreHalvedUntilTheRunFitsIntoMemory) {
  EvaluationSpec spec = SpecOf("follow", Board(6, 6), 100);
  spec.threads = 8;
  Quota roomy({EvaluationBytes(spec, 3), "bytes", "--flag"});
  Lease memory(roomy);
  ASSERT_TRUE(FitIntoMemory(spec, memory).ok());
  EXPECT_EQ(spec.threads, 2);
  EXPECT_EQ(roomy.used(), EvaluationBytes(spec, 2));

  Quota tight({EvaluationBytes(spec, 1) - 1, "bytes", "--flag"});
  Lease refused(tight);
  EXPECT_TRUE(absl::IsResourceExhausted(FitIntoMemory(spec, refused)));
}

}  // namespace
}  // namespace snakepit
