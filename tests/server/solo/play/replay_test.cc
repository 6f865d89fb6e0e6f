#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/play/memory_estimates.h"
#include "server/solo/play/replay_checker.h"
#include "server/solo/play/replay_tracer.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

absl::Status AddLetters(ReplayChecker& checker, const std::string& player,
                        const std::string& rival = "") {
  return checker.AddMoves(Must(ParseMoves(player)), Must(ParseMoves(rival)));
}

// Checks the moves that `played` has recorded, `piece` steps at a time.
CheckedReplay CheckInPieces(const Rules& rules, Match& played, uint64_t piece) {
  const GameMoves moves = played.TakeMoves();
  auto checker = Must(ReplayChecker::Start(SetupOf(rules), played.seed(), {}));
  for (uint64_t first = 0; first < moves[kPlayer].size(); first += piece) {
    EXPECT_EQ(AddLetters(checker, moves[kPlayer].Letters(first, piece),
                         moves[kRival].Letters(first, piece)),
              absl::OkStatus());
  }
  CheckedReplay replay = std::move(checker).Finish(std::nullopt);
  for (const int snake : {kPlayer, kRival})
    EXPECT_EQ(AllLetters(replay.moves[snake]), AllLetters(moves[snake]));
  return replay;
}

TEST(ReplayCheckerTest, GivesTheGameThatWasPlayedHoweverItIsCutUp) {
  Random random(1);
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const Rules rules = RandomRules(random);
    Match played = PlayToEnd("greedy", rules, seed, {.moves = true});
    const CheckedReplay replay =
        CheckInPieces(rules, played, 1 + random.Below(40));
    EXPECT_EQ(replay.start.score().steps, 0);
    EXPECT_EQ(replay.end().score(), played.game().score());
  }
}

TEST(ReplayCheckerTest, NamesWhatDoesNotFit) {
  const auto refusal = [](bool has_rival, const std::string& player,
                          const std::string& rival) {
    Rules rules = Board(10, 10);
    rules.has_rival = has_rival;
    auto checker = Must(ReplayChecker::Start(SetupOf(rules), 1, {20}));
    return Message(AddLetters(checker, player, rival));
  };
  EXPECT_THAT(refusal(false, "U", "U"), testing::HasSubstr("left over"));
  EXPECT_THAT(refusal(true, "U", ""), testing::HasSubstr("living rival"));
  EXPECT_THAT(refusal(false, std::string(20, 'U'), ""),
              testing::HasSubstr("goes on"));
  EXPECT_THAT(refusal(false, std::string(21, 'U'), ""),
              testing::HasSubstr("--max-moves"));
}

TEST(ReplayCheckerTest, AForfeitEndsOnlyAGameInProgress) {
  Rules rules = Board(10, 10);
  rules.max_steps = 2;
  for (const std::string moves : {"U", "UU"}) {
    auto checker = Must(ReplayChecker::Start(SetupOf(rules), 1, {}));
    ASSERT_TRUE(AddLetters(checker, moves).ok());
    EXPECT_EQ(
        std::move(checker).Finish(Outcome::kTimeout).end().score().outcome,
        moves == "U" ? Outcome::kTimeout : Outcome::kStepLimit);
  }
}

TEST(ReplayCheckerTest, CountsItsMemoryForAsLongAsTheReplayLives) {
  const auto setup = SetupOf(Board(10, 10));
  Quota memory({RecordedMatchBytes(setup, 4), "bytes", "--max-memory"});
  {
    auto checker =
        Must(ReplayChecker::Start(setup, 1, {kNoLimit, Lease(memory)}));
    ASSERT_TRUE(AddLetters(checker, "ULDR").ok());
    EXPECT_TRUE(absl::IsResourceExhausted(AddLetters(checker, "ULDR")));
    const CheckedReplay replay = std::move(checker).Finish(std::nullopt);
    EXPECT_EQ(memory.used(), RecordedMatchBytes(setup, 4));
  }
  EXPECT_EQ(memory.used(), 0);
}

std::vector<StepTrace> TraceGame(const Rules& rules, uint64_t seed,
                                 const std::string& player,
                                 const std::string& explainer) {
  Match played = PlayToEnd(player, rules, seed, {.moves = true});
  auto tracer =
      Must(ReplayTracer::Start(CheckInPieces(rules, played, 1000), {}));
  EXPECT_TRUE(tracer.SeatBot(Must(ResolveBot(explainer))).ok());
  std::vector<StepTrace> traces;
  while (!tracer.is_done()) traces.push_back(tracer.Next());
  EXPECT_EQ(traces.size(), played.game().score().steps + 1);

  // The traces alone must tell where the apples are at the end.
  std::vector<Cell> apples = tracer.replay().start.position().apples();
  for (const StepTrace& trace : traces) {
    for (const Cell apple : trace.apples_removed) std::erase(apples, apple);
    for (const Cell apple : trace.apples_added) apples.push_back(apple);
  }
  EXPECT_THAT(apples, testing::UnorderedElementsAreArray(
                          played.game().position().apples()));
  return traces;
}

TEST(ReplayTracerTest, ABotAgreesWithEveryMoveOfItsOwnGame) {
  Random random(2);
  for (uint64_t seed = 0; seed < 30; ++seed) {
    const std::string bot = seed % 2 == 0 ? "greedy" : "search";
    const auto traces = TraceGame(RandomRules(random), seed, bot, bot);
    EXPECT_TRUE(traces.front().reason.has_value());
    EXPECT_TRUE(std::ranges::none_of(traces, &StepTrace::bot_disagrees));
  }
}

TEST(ReplayTracerTest, ALoopThatNeverChangesIsToldOnce) {
  const auto traces = TraceGame(Board(6, 6), 1, "follow", "follow");
  ASSERT_TRUE(traces.front().loop.has_value());
  EXPECT_EQ(traces.front().loop->size(), 36);
  for (const StepTrace& trace : traces)
    EXPECT_EQ(trace.loop.has_value(), trace.step == 0);
}

TEST(ReplayTracerTest, AnotherBotDisagreesOnceAndThenSaysNoMore) {
  const auto traces = TraceGame(Board(6, 6), 1, "follow", "greedy");
  auto trace = std::ranges::find_if(traces, &StepTrace::bot_disagrees);
  ASSERT_TRUE(trace != traces.end());
  while (++trace != traces.end()) {
    EXPECT_FALSE(trace->bot_disagrees || trace->reason.has_value() ||
                 trace->route.has_value());
  }
}

}  // namespace
}  // namespace snakepit
