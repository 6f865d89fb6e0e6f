#include <map>
#include <thread>

#include "gtest/gtest.h"
#include "server/sessions/session_store.h"
#include "tests/support/support.h"
#include "tests/support/temporary_folder.h"

namespace snakepit {
namespace {

// Each thread plays games in steps of random size, and deletes some.
TEST(SessionDatabaseTest, HoldsExactlyWhatWasPublished) {
  const TemporaryFolder folder;
  const auto database = Must(SessionDatabase::Open(folder.get()));
  Quota quota({100, "sessions", "--max-sessions"});
  SessionStore store(
      {.idle_timeout = std::chrono::hours(1), .database = database.get()});
  const auto play = [&](uint64_t seed) {
    Random random(seed);
    for (int game = 0; game < 10; ++game) {
      Rules rules = Board(10, 10);
      rules.has_rival = random.Below(2) == 0;
      const auto session =
          Must(store.Add(Must(Session::Create(SetupOf(rules),
                                              SessionIdentity::Draw(game), {})),
                         {}, "rules", quota));
      const auto mover = Must(session->BeginMoving(0));
      ASSERT_TRUE(mover->SeatPlayer(Must(ResolveBot("search"))).ok());
      for (int turn = 0; turn < 8; ++turn) {
        const uint64_t steps = mover->match().game().score().steps;
        ASSERT_TRUE(mover->PlayBot(steps + random.Below(300), NeverPause).ok());
      }
      if (game % 3 == 0) {
        ASSERT_TRUE(store.Remove("", session->id()).ok());
      }
    }
  };
  {
    const std::jthread first(play, 1);
    const std::jthread second(play, 2);
  }

  using Letters = std::array<std::string, kMaxSnakes>;
  std::map<std::string, Letters> published;
  for (const auto& session : store.List("", "", 100)) {
    published[session->id()] = {session->Moves(kPlayer, 0, kNoLimit),
                                session->Moves(kRival, 0, kNoLimit)};
  }
  std::map<std::string, Letters> stored;
  EXPECT_TRUE(database
                  ->ReadAll([&](const StoredSession& session) {
                    EXPECT_TRUE(session.is_intact);
                    stored[session.record.identity.id] = session.moves;
                  })
                  .ok());
  EXPECT_EQ(stored.size(), 12);
  EXPECT_EQ(stored, published);
}

TEST(SessionDatabaseTest, MovesOfADeletedSessionAreNotFoundAndAreNoFailure) {
  const TemporaryFolder folder;
  const auto database = Must(SessionDatabase::Open(folder.get()));
  GameMoves moves;
  moves[kPlayer].Append(Direction::kUp);
  EXPECT_TRUE(absl::IsNotFound(database->AppendMoves("gone", {}, moves)));
  EXPECT_EQ(database->failed_changes(), 0);
  const SessionRecord record = {SessionIdentity::Draw(1), {}, ""};
  EXPECT_TRUE(database->Insert(record, moves, std::nullopt).ok());
}

}  // namespace
}  // namespace snakepit
