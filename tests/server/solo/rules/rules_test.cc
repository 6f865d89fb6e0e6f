#include <functional>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using enum Direction;

Rules Custom(std::vector<std::vector<Point>> snakes,
             std::vector<Point> apples) {
  Rules rules = Board(6, 6);
  rules.has_rival = snakes.size() > 1;
  rules.start = {std::move(snakes), std::move(apples)};
  return rules;
}

TEST(RulesTest, TheLastAppleFillsTheBoardAndNoneIsPlaced) {
  for (const uint32_t apples : {1, 2, 13}) {
    const Match match = PlayToEnd("follow", Board(4, 4, apples), 1);
    EXPECT_EQ(match.game().score().outcome, Outcome::kFilled);
    EXPECT_EQ(match.game().score().apples, 13);
    EXPECT_TRUE(match.game().position().apples().empty());
  }
}

TEST(RulesTest, ReversingIsHitSelfAtEveryLength) {
  std::vector<Point> body = {{4, 0}};
  for (int x = 3; x >= 0; --x) {
    body.push_back({x, 0});
    Game stepped = Must(Game::Start(Custom({body}, {{5, 5}}), 1));
    Game ran = stepped;
    EXPECT_FALSE(stepped.position().IsSafe(kPlayer, kLeft));
    stepped.Step(kLeft);
    ran.Run(std::vector{kLeft, kLeft, kLeft});
    EXPECT_EQ(stepped.score(), (Score{Outcome::kHitSelf, 1, 0, 1}));
    EXPECT_EQ(ran.score(), stepped.score());
  }
}

TEST(RulesTest, ARivalsTailMayBeEnteredUnlessItEats) {
  const Rules rules =
      Custom({{{1, 0}, {0, 0}}, {{3, 1}, {3, 0}, {2, 0}}}, {{3, 2}});
  Game game = Must(Game::Start(rules, 1));
  Game eating = game;
  game.Step(kRight, kRight);
  EXPECT_EQ(game.score().outcome, Outcome::kInProgress);
  eating.Step(kRight, kDown);
  EXPECT_EQ(eating.score().outcome, Outcome::kHitRival);
  EXPECT_EQ(BodyOf(eating.position(), kRival).front(), (Point{3, 1}));
}

TEST(RulesTest, TheRivalStartsMirroredOneRowUp) {
  Rules rules;
  rules.has_rival = true;
  EXPECT_EQ(BodyOf(Must(LayOut(rules)), kRival),
            (std::vector<Point>{{11, 8}, {12, 8}, {13, 8}}));
}

TEST(RulesTest, BadRulesNameTheFieldAndTheFault) {
  const auto changed = [](const std::function<void(Rules&)>& change) {
    Rules rules = Board(6, 6);
    change(rules);
    return rules;
  };
  const std::vector<std::pair<Rules, std::string>> cases = {
      {Board(3, 6), "rules.width is 3, but must be 4 to 128"},
      {Board(6, 129), "rules.height is 129, but must be 4 to 128"},
      {Board(6, 6, 0), "rules.apple_count is 0, but must be 1 to 33"},
      {Board(6, 6, 34), "rules.apple_count is 34, but must be 1 to 33"},
      {changed([](Rules& r) { r.starve_steps = 0; }),
       "rules.starve_steps is 0"},
      {changed([](Rules& r) { r.max_steps = 0; }), "rules.max_steps is 0"},
      {changed([](Rules& r) { r.random_walls = 17; }),
       "rules.random_walls is 17, but must be 0 to 16"},
      {changed([](Rules& r) { r.walls = {{6, 0}}; }),
       "(6, 0), which is off the board"},
      {changed([](Rules& r) { r.walls = {{2, 3}}; }),
       "(2, 3), which a snake starts on"},
      {Custom({}, {}), "rules.start.snakes is 0"},
      {Custom({{{0, 0}}}, {}), "rules.start.snakes[0] is 1, but must be 2"},
      {Custom({{{0, 0}, {1, 1}}}, {}), "not next to the cell before it"},
      {Custom({{{0, 0}, {-1, 0}}}, {}), "off the board"},
      {Custom({{{0, 0}, {1, 0}, {0, 0}}}, {}), "listed twice"},
      {Custom({{{0, 0}, {1, 0}}, {{1, 0}, {2, 0}}}, {}),
       "snakes[1] has (1, 0)"},
      {Custom({{{0, 0}, {1, 0}}}, {{1, 0}}), "rules.start.apples has (1, 0)"},
      {Custom({{{0, 0}, {1, 0}}}, {{3, 3}, {3, 3}}), "already holds an apple"},
  };
  for (const auto& [rules, message] : cases) {
    const absl::Status status = Game::Start(rules, 1).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << message;
    EXPECT_THAT(Message(status), testing::HasSubstr(message));
  }
}

TEST(MovesTest, TextRoundTripsThroughTheLog) {
  Random random(4);
  std::string letters;
  MoveLog log;
  for (int i = 0; i < 200; ++i) {
    std::vector<Direction> run(random.Below(70));
    for (Direction& move : run) move = kDirections[random.Below(4)];
    letters += Letters(run);
    log.Append(run);
    const size_t first = random.Below(letters.size() + 1);
    ASSERT_EQ(log.Letters(first, 50), letters.substr(first, 50));
  }
  EXPECT_EQ(Letters(Must(ParseMoves(letters))), letters);
}

TEST(MovesTest, CaseAndSpaceAreForgivenButNothingElse) {
  EXPECT_EQ(Letters(Must(ParseMoves(" ur\r\nDl\t"))), "URDL");
  EXPECT_EQ(Message(ParseMoves("UR\x1b").status()),
            R"(character 3 is "\x1b", but must be U, R, D or L)");
}

}  // namespace
}  // namespace snakepit
