#include <atomic>
#include <thread>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/sessions/session_store.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using std::chrono::seconds;

std::shared_ptr<Session> NewSession(uint64_t max_moves = kNoLimit) {
  return Must(
      Session::Create(SetupOf(Rules()), SessionIdentity::Draw(1), {max_moves}));
}

class SessionStoreTest : public testing::Test {
 protected:
  absl::StatusOr<std::shared_ptr<Session>> Add(const RequestKey& key = {}) {
    return store_.Add(NewSession(), key, "", quota_);
  }

  void Pass(seconds time) {
    now_ += time;
    store_.RemoveIdle();
  }

  SessionStore::Clock::time_point now_;
  Quota quota_{{3, "sessions", "--max-sessions"}};
  SessionStore store_{
      {.idle_timeout = seconds(60), .now = [this] { return now_; }}};
};

TEST_F(SessionStoreTest, OnlyIdleSessionsExpire) {
  const auto idle = Must(Add());
  const auto used = Must(Add());
  const auto moving = Must(Add());
  const auto mover = Must(moving->BeginMoving(std::nullopt));
  Pass(seconds(59));
  EXPECT_TRUE(store_.Find("", used->id()).ok());
  EXPECT_TRUE(store_.FindToRead("", idle->identity().watch_id).ok());
  Pass(seconds(1));
  EXPECT_TRUE(absl::IsNotFound(store_.Find("", idle->id()).status()));
  EXPECT_TRUE(absl::IsNotFound(idle->CheckOpen()));
  EXPECT_THAT(store_.List("", "", 10),
              testing::UnorderedElementsAre(used, moving));
  EXPECT_EQ(quota_.used(), 2);
}

TEST_F(SessionStoreTest, AFullStoreRefusesNewSessionsButAnswersRetries) {
  const auto first = Must(Add({"", "request", 1}));
  Must(Add());
  Must(Add());
  EXPECT_THAT(Message(Add().status()), testing::HasSubstr("--max-sessions"));
  EXPECT_EQ(Must(Add({"", "request", 1})), first);
  EXPECT_TRUE(absl::IsAlreadyExists(Add({"", "request", 2}).status()));
  EXPECT_TRUE(store_.Remove("", first->id()).ok());
  EXPECT_NE(Must(Add({"", "request", 2})), first);
}

TEST(SessionTest, RacingMoversPlayEachStepOnceWhileAWatcherReads) {
  constexpr uint64_t kSteps = 2000;
  Notifier notifier;
  const auto session = NewSession();
  session->Attach(nullptr, notifier);
  const auto watcher = std::make_shared<const Session::Watcher>([&] {
    const uint64_t steps = session->game()->score().steps;
    EXPECT_EQ(session->Moves(kPlayer, 0, steps).size(), steps);
  });
  session->Watch(watcher);
  const std::vector<Direction> circle = Must(ParseMoves("ULDR"));
  std::atomic<uint64_t> accepted = 0;
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (uint64_t step = 0;
             (step = session->game()->score().steps) < kSteps;) {
          const auto mover = session->BeginMoving(step);
          if (mover.ok())
            accepted +=
                Must((*mover)->PlayMoves({&circle[step % 4], 1}, NeverPause));
          std::this_thread::yield();
        }
      });
    }
  }
  EXPECT_EQ(accepted, kSteps);
  EXPECT_EQ(session->game()->score().steps, kSteps);
}

TEST(SessionTest, TheMoveLimitStopsABotAndKeepsTheGame) {
  const auto session = NewSession(100);
  const auto mover = Must(session->BeginMoving(0));
  ASSERT_TRUE(mover->SeatPlayer(Must(ResolveBot("follow"))).ok());
  EXPECT_TRUE(mover->PlayBot(kNoLimit, NeverPause).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(mover->PlayBot(kNoLimit, NeverPause)));
  EXPECT_EQ(session->game()->score().steps, 100);
}

}  // namespace
}  // namespace snakepit
