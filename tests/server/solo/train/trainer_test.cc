#include "server/solo/train/trainer.h"

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/train/training_run.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using testing::HasSubstr;

TrainingSettings SmallSettings() {
  TrainingSettings settings;
  settings.setup.rules = Board(6, 6);
  settings.hidden_sizes = {16};
  settings.batch_size = 8;
  settings.learning_rate = 0.005;
  settings.exploration_games = 50;
  return settings;
}

WorkerPool::Share& OneWorker() {
  static auto* const kShare = &(new WorkerPool(0))->AddShare();
  return *kShare;
}

std::unique_ptr<Trainer> MakeTrainer(const TrainingSettings& settings,
                                     WorkerPool::Share& pool = OneWorker()) {
  return Must(Trainer::Create(settings, {}, pool));
}

void TrainUntil(Trainer& trainer, uint64_t games) {
  while (trainer.games() < games) ASSERT_TRUE(trainer.Advance(0).ok());
}

Model Trained(const TrainingSettings& settings, uint64_t games,
              std::optional<Model> resumed = {}) {
  const auto trainer =
      Must(Trainer::Create(settings, std::move(resumed), OneWorker()));
  TrainUntil(*trainer, games);
  return Must(trainer->Checkpoint());
}

TEST(TrainerTest, LearnsToEatWithShapingAndWithout) {
  for (const bool shaping : {true, false}) {
    TrainingSettings settings = SmallSettings();
    settings.shaping = shaping;
    const auto trainer = MakeTrainer(settings);
    TrainUntil(*trainer, 30);
    EXPECT_LT(trainer->TakeStretch().apples, 30);
    TrainUntil(*trainer, 250);
    trainer->TakeStretch();
    TrainUntil(*trainer, 280);
    EXPECT_GT(trainer->TakeStretch().apples, 30 * 8) << shaping;
  }
}

TEST(TrainerTest, TheSeedDecidesTheModelUnderAnyRules) {
  for (const Vision vision :
       {Vision::kSenses, Vision::kTailSenses, Vision::kBoard}) {
    TrainingSettings settings = SmallSettings();
    settings.vision = vision;
    Rules rules = Board(8, 7, 3);
    rules.has_rival = true;
    rules.random_walls = 2;
    rules.max_steps = 30;
    settings.setup = SetupOf(rules);
    const Model model = Trained(settings, 300);
    ASSERT_NE(model.network, Trained(settings, 1).network);

    EXPECT_EQ(Trained(settings, 300), model);
    ++settings.seed;
    EXPECT_NE(Trained(settings, 300).network, model.network);
  }
}

TEST(TrainerTest, ResumesOnlyWithTheSameSettings) {
  TrainingSettings settings = SmallSettings();
  const Model early = Trained(settings, 150);
  const Model next = Trained(settings, 151, early);
  EXPECT_EQ(next.network, early.network) << "no update before the warm-up";
  EXPECT_EQ(next.games, 151);
  EXPECT_GT(next.steps, early.steps);
  EXPECT_NE(Trained(settings, 200, early).network, early.network);

  Model forged = early;
  forged.network.sizes[1] = 15;
  EXPECT_THAT(Message(Trainer::Create(settings, forged, OneWorker()).status()),
              HasSubstr("do not fit its settings"));
  settings.setup.rules.random_walls = 2;
  EXPECT_THAT(
      Message(Trainer::Create(settings, early, OneWorker()).status()),
      HasSubstr(R"("random_walls=0", but this training has "random_walls=2")"));
}

TEST(PpoTest, GivesTheSameModelOnAnyNumberOfThreadsUnderAnyRules) {
  TrainingSettings settings = DefaultSettings(Vision::kWindow);
  settings.hidden_sizes = {8, 8};
  settings.batch_size = 3000;
  Rules rules = Board(12, 7, 3);
  rules.has_rival = true;
  rules.random_walls = 2;
  rules.max_steps = 30;
  settings.setup = SetupOf(rules);
  const auto trained_on = [&](int threads) {
    WorkerPool workers(threads);
    const auto trainer = MakeTrainer(settings, workers.AddShare());
    while (trainer->steps() <= kPpoGames * kPpoSteps)
      EXPECT_TRUE(trainer->Advance(0).ok());
    return Must(trainer->Checkpoint());
  };
  const Model model = trained_on(1);
  EXPECT_NE(model.network, Must(MakeTrainer(settings)->Checkpoint()).network);
  EXPECT_EQ(trained_on(3), model);
}

TEST(SettingsTest, EverySettingChangesTheFileName) {
  using S = TrainingSettings;
  const std::vector<std::function<void(S&)>> changes = {
      [](S& /*unchanged*/) {},
      [](S& s) { s.setup.rules.width = 17; },
      [](S& s) { s.setup.rules.walls = {{0, 0}}; },
      [](S& s) { s.setup.rules.walls = {{0, 1}}; },
      [](S& s) { s.setup.rules.random_walls = 8; },
      [](S& s) { s.setup.rules.apple_count = 8; },
      [](S& s) { s.setup.rules.starve_steps = 8; },
      [](S& s) { s.setup.rules.max_steps = 8; },
      [](S& s) { s.setup.rules.start = {{{{1, 1}, {0, 1}}}, {}}; },
      [](S& s) { s.setup.rival = Must(ResolveBot("greedy")); },
      [](S& s) { s.setup.rival = Must(ResolveBot("net")); },
      [](S& s) { s.setup.rival = Must(ResolveBot("net:veto=true")); },
      [](S& s) { s.vision = Vision::kBoard; },
      [](S& s) { s = DefaultSettings(Vision::kWindow); },
      [](S& s) { s.seed = 8; },
      [](S& s) { s.shaping = false; },
      [](S& s) { s.hidden_sizes = {8}; },
      [](S& s) { s.learning_rate *= 1 + 1e-12; },
      [](S& s) { s.discount = 0; },
      [](S& s) { ++s.return_steps; },
      [](S& s) { ++s.batch_size; },
      [](S& s) { ++s.replay_size; },
      [](S& s) { ++s.steps_per_update; },
      [](S& s) { ++s.updates_per_target; },
      [](S& s) { ++s.exploration_games; },
      [](S& s) { s.final_exploration = 0; }};
  std::set<std::string> names;
  for (const auto& change : changes) {
    S settings;
    change(settings);
    names.insert(ModelFileName(settings));
  }
  EXPECT_EQ(names.size(), changes.size());
  EXPECT_THAT(names, testing::IsSupersetOf({"net-senses-18x18.model",
                                            "net-senses-18x18-walls8.model"}));
}

// Returns once a task of its own has had a worker.
void AwaitWorker(WorkerPool::Share& pool) {
  const auto ran = std::make_shared<std::promise<void>>();
  const std::future<void> done = ran->get_future();
  pool.Post(ran.get(), [ran](const WorkerPool::TimeSlice& /*slice*/) {
    ran->set_value();
    return WorkerPool::Next::kDone;
  });
  done.wait();
}

TEST(TrainingRunTest, ParksForASlowReaderAndThenGivesTheSameModel) {
  std::mutex mutex;
  std::condition_variable changed;
  int news = 0;
  const auto await_news = [&](int count) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return news >= count; });
    return news;
  };
  WorkerPool workers(1);
  WorkerPool::Share& pool = workers.AddShare();
  const auto run = TrainingRun::Start(
      MakeTrainer(SmallSettings()),
      {.games = 155, .progress_games = 20, .checkpoint_games = 50}, pool, [&] {
        const std::lock_guard lock(mutex);
        ++news;
        changed.notify_one();
      });
  await_news(4);
  for (int i = 0; i < 20; ++i) AwaitWorker(pool);
  EXPECT_EQ(await_news(4), 4);

  std::vector<uint64_t> checkpoints;
  TrainingReport report;
  uint64_t covered = 0;
  for (int taken = 0; report.games < 155; ++taken) {
    await_news(taken + 1);
    report = *Must(run->Take());
    EXPECT_EQ(covered += report.recent.games, report.games);
    if (!report.checkpoint.empty()) checkpoints.push_back(report.games);
  }
  EXPECT_THAT(checkpoints, testing::ElementsAre(50, 100, 150, 155));
  EXPECT_EQ(report.checkpoint, EncodeModel(Trained(SmallSettings(), 155)));
}

TEST(TrainingRunTest, SharesItsWorkerAndEndsWhenCancelled) {
  std::weak_ptr<TrainingRun> weak;
  {
    WorkerPool workers(1);
    WorkerPool::Share& pool = workers.AddShare();
    const auto run = TrainingRun::Start(
        MakeTrainer(SmallSettings()),
        {.progress_games = kNoLimit, .checkpoint_games = kNoLimit}, pool,
        [] {});
    weak = run;
    for (int i = 0; i < 3; ++i) AwaitWorker(pool);
    run->Cancel();
  }
  EXPECT_TRUE(weak.expired());
}

}  // namespace
}  // namespace snakepit
