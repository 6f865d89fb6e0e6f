#include "server/runtime/open_turns.h"

#include "gtest/gtest.h"

namespace snakepit {
namespace {

using std::chrono::milliseconds;

TEST(OpenTurnsTest, ATurnGetsAllOfItsTimeWhereverTheServerStalls) {
  constexpr milliseconds kTimeout(100);
  for (int stall = 0; stall < 25; ++stall) {
    TurnClock clock;
    OpenTurns turns(clock, kTimeout);
    turns.Open({1, 0});
    TurnClock::Duration attended = {};
    for (int tick = 0; turns.CloseOverdue().empty(); ++tick) {
      clock.Advance(tick == stall ? std::chrono::hours(1) : TurnClock::kTick);
      if (tick != stall) attended += TurnClock::kTick;
    }
    EXPECT_GE(attended, kTimeout);
    EXPECT_LE(attended, kTimeout + 2 * TurnClock::kTick);
    EXPECT_FALSE(turns.Close({1, 0})) << "a late answer closed it again";
  }
}

TEST(OpenTurnsTest, AnAnsweredOrUntimedTurnIsNeverOverdue) {
  TurnClock clock;
  OpenTurns timed(clock, milliseconds(1));
  OpenTurns untimed(clock, std::nullopt);
  timed.Open({1, 0});
  untimed.Open({1, 0}, /*times=*/4096);
  EXPECT_TRUE(timed.Close({1, 0}));
  for (int tick = 0; tick < 1000; ++tick) clock.Advance(TurnClock::kTick);
  EXPECT_TRUE(timed.CloseOverdue().empty());
  EXPECT_TRUE(untimed.CloseOverdue().empty());
}

}  // namespace
}  // namespace snakepit
