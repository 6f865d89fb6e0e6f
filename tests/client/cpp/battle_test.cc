// Battles and their files, through the library.

#include "snakepit/battle.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "snakepit/battle_formats.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

std::vector<std::string> LinesOfFile(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

absl::StatusOr<Direction> FirstSafeMove(const Board& board) {
  const std::vector<Direction> moves = board.safe_moves();
  return moves.empty() ? Direction::kUp : moves.front();
}

class BattleTest : public testing::Test {
 protected:
  BattleReport Play(const std::vector<Battler>& bots, v1::BattleMode mode) {
    v1::RunBattlesRequest request;
    request.mutable_rules()->set_mode(mode);
    request.mutable_seeds()->set_hidden_count(3);
    request.set_include_moves(true);
    games_.clear();
    return client_.Battle(
        bots, request,
        {.on_game = [&](const auto& game) { games_.push_back(game); },
         .on_failure =
             [&](const auto&, uint32_t, const BotFailure& failure) {
               failures_.push_back(failure.message);
             }});
  }

  const Client client_ = Client::Connect({.server_threads = 1}).value();
  std::vector<v1::BattleResult> games_;
  std::vector<std::string> failures_;
};

TEST_F(BattleTest, EveryPositionComesBackFromItsMoveRequest) {
  for (const v1::BattleMode mode :
       {v1::BATTLE_MODE_STANDARD, v1::BATTLE_MODE_ROYALE,
        v1::BATTLE_MODE_CONSTRICTOR, v1::BATTLE_MODE_WRAPPED}) {
    const BattleReport report =
        Play({BuiltInBot("greedy"), OwnBot(FunctionBot("mine", FirstSafeMove))},
             mode);
    ASSERT_TRUE(report.status.ok()) << report.status;
    ASSERT_EQ(games_.size(), 6);
    BattleTrace trace =
        client_.TraceBattle(ReplayOf(report.run, games_.front())).value();
    trace.positions.pop_back();  // A request leaves out the removed snakes.
    for (const v1::BattlePosition& position : trace.positions) {
      const std::string text =
          JsonLine(MoveRequest{report.run.rules(), position});
      const v1::BattleRules rules = ParseMoveRequest("text", text).value();
      EXPECT_EQ(rules.mode(), mode);
      EXPECT_EQ(rules.start().DebugString(), position.DebugString());
    }
  }
}

TEST_F(BattleTest, ABotThatThrowsOnlyMissesItsMoves) {
  const auto thrower = [](const Board&) -> absl::StatusOr<Direction> {
    throw std::runtime_error("oops");
  };
  const BattleReport report =
      Play({OwnBot(FunctionBot("thrower", thrower)), BuiltInBot("greedy")},
           v1::BATTLE_MODE_STANDARD);
  ASSERT_TRUE(report.status.ok()) << report.status;
  EXPECT_EQ(report.summary.bots(0).missed_moves().failed(),
            report.summary.total_turns());
  EXPECT_THAT(failures_, testing::AllOf(testing::SizeIs(6),
                                        testing::Each("the bot threw: oops")));
}

TEST_F(BattleTest, TheGoldenFilesOpenAndAreWrittenAsTheyWere) {
  const std::string path = SNAKEPIT_TEST_DATA "/battle-results-v1.jsonl";
  const BattleResults results = ReadBattleResultFile(path).value();
  std::vector<std::string> lines = {JsonLine(results.run)};
  for (const v1::BattleResult& game : results.games)
    lines.push_back(JsonLine(game, /*with_moves=*/true));
  lines.push_back(JsonLine(client_.SummarizeBattles(results).value()));
  EXPECT_EQ(lines, LinesOfFile(path));

  const std::string replay_path = SNAKEPIT_TEST_DATA "/battle-replay-v1.json";
  const v1::BattleReplay replay = ReadBattleReplayFile(replay_path).value();
  EXPECT_THAT(LinesOfFile(replay_path), testing::ElementsAre(JsonLine(replay)));
  EXPECT_TRUE(client_.TraceBattle(replay).ok());
}

TEST(MoveTimesTest, TheMedianIsWithinOnePercentAndTheWorstIsExact) {
  MoveTimes odd;
  MoveTimes even;
  for (int i = 1; i <= 1001; ++i)
    (i % 2 == 0 ? even : odd).Add(std::chrono::microseconds(i * i));
  even.Add(odd);
  EXPECT_EQ(even.moves(), 1001);
  EXPECT_NEAR(even.median().count() / (501 * 501e3), 1, 0.01);
  EXPECT_EQ(even.worst(), std::chrono::microseconds(1001 * 1001));
  EXPECT_EQ(MoveTimes().median().count(), 0);
}

}  // namespace
}  // namespace snakepit::client
