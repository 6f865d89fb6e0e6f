#include "server/sessions/restore.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "tests/support/temporary_folder.h"

namespace snakepit {
namespace {

absl::StatusOr<Setup> DecodeTestRules(const std::string& bytes) {
  if (bytes == "unknown") return absl::InvalidArgumentError("unknown rules");
  Rules rules = Board(10, 10);
  rules.has_rival = bytes == "rival";
  return SetupOf(rules);
}

class RestoreTest : public testing::Test {
 protected:
  // Stores a session of "ann" with seed 1, and returns its id.
  std::string Store(const std::string& rules, const GameMoves& moves,
                    std::optional<Outcome> forfeit = {}) {
    const SessionRecord record = {SessionIdentity::Draw(1), {"ann"}, rules};
    EXPECT_TRUE(database_->Insert(record, moves, forfeit).ok());
    return record.identity.id;
  }

  static Match PlayTenSteps(const std::string& rules) {
    Match match =
        Must(Match::Start(Must(DecodeTestRules(rules)), 1, {.moves = true}));
    EXPECT_TRUE(match.SeatPlayer(Must(ResolveBot("search"))).ok());
    match.PlayBot(10, NeverPause);
    return match;
  }

  void Restore() {
    EXPECT_TRUE(
        RestoreSessions(*database_, DecodeTestRules, limits_, accounts_, store_)
            .ok());
  }

  TemporaryFolder folder_;
  Limits limits_;
  Accounts accounts_{limits_, {}, /*is_local=*/true};
  std::unique_ptr<SessionDatabase> database_ =
      Must(SessionDatabase::Open(folder_.get()));
  SessionStore store_{
      {.idle_timeout = std::chrono::hours(1), .database = database_.get()}};
};

TEST_F(RestoreTest, ASessionComesBackIsCountedAndPlaysOn) {
  Match match = PlayTenSteps("rival");
  const std::string id = Store("rival", match.TakeMoves());
  Restore();
  const auto session = Must(store_.Find("ann", id));
  EXPECT_EQ(session->game()->score(), match.game().score());
  EXPECT_EQ(BodyOf(session->game()->position(), kRival),
            BodyOf(match.game().position(), kRival));
  EXPECT_EQ(accounts_.whole().sessions.used(), 1);
  EXPECT_GT(accounts_.whole().memory.used(), 0);
  const auto mover = Must(session->BeginMoving(10));
  ASSERT_TRUE(mover->SeatPlayer(Must(ResolveBot("search"))).ok());
  EXPECT_TRUE(mover->PlayBot(11, NeverPause).ok());
  EXPECT_EQ(session->game()->score().steps, 11);
}

TEST_F(RestoreTest, AForfeitComesBack) {
  const std::string id = Store("alone", {}, Outcome::kTimeout);
  Restore();
  EXPECT_EQ(Must(store_.Find("ann", id))->game()->score().outcome,
            Outcome::kTimeout);
}

TEST_F(RestoreTest, ASessionOverALoweredLimitIsKeptButCannotGrow) {
  const std::string id = Store("alone", PlayTenSteps("alone").TakeMoves());
  limits_.max_moves = 5;
  Restore();
  const auto mover = Must(Must(store_.Find("ann", id))->BeginMoving(10));
  EXPECT_TRUE(absl::IsResourceExhausted(
      mover->PlayMoves(kDirections, NeverPause).status()));
}

TEST_F(RestoreTest, UnreadableSessionsSpareTheOthers) {
  const std::string unknown = Store("unknown", {});
  const std::string misfit = Store("alone", PlayTenSteps("rival").TakeMoves());
  const std::string sound = Store("alone", {});
  Restore();
  EXPECT_THAT(Message(store_.Find("ann", unknown).status()),
              testing::HasSubstr("unknown rules"));
  EXPECT_TRUE(absl::IsDataLoss(store_.Find("ann", misfit).status()));
  EXPECT_TRUE(store_.Find("ann", sound).ok());
}

}  // namespace
}  // namespace snakepit
