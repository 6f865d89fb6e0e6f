// Expected values from a separate implementation of the rules.

#include <fstream>
#include <nlohmann/json.hpp>

#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using nlohmann::json;

json Cases(const char* group) {
  const json cases =
      json::parse(std::ifstream(SNAKEPIT_TEST_DATA "/rules-v1.json"))[group];
  EXPECT_FALSE(cases.empty());
  return cases;
}

uint64_t SeedOf(const json& one) {
  return std::stoull(one["seed"].get<std::string>());
}

std::vector<Point> PointsOf(const json& list) {
  std::vector<Point> points;
  for (const json& point : list) points.push_back({point[0], point[1]});
  return points;
}

Rules RulesOf(const json& one) {
  const std::string size = one["size"];
  Rules rules =
      Board(std::stoi(size), std::stoi(size.substr(size.find('x') + 1)),
            one.value("apple_count", 1));
  rules.walls = PointsOf(one.value("walls", json::array()));
  return rules;
}

void ExpectScore(const Score& score, const json& one) {
  const json names = {nullptr,    "filled",    "hit_wall",
                      "hit_self", "hit_rival", "starved"};
  EXPECT_EQ(names.at(static_cast<int>(score.outcome)), one["outcome"]);
  EXPECT_EQ(score.steps, one["steps"]);
  EXPECT_EQ(score.apples, one["apples"]);
  EXPECT_EQ(score.direction_changes, one["direction_changes"]);
}

TEST(CasesTest, Generator) {
  for (const json& one : Cases("generator")) {
    Random random(SeedOf(one));
    for (const json& next : one["next"])
      EXPECT_EQ(std::to_string(random.Next()), next.get<std::string>());
    random = Random(SeedOf(one));
    for (const json& below : one["below_321"])
      EXPECT_EQ(random.Below(321), below);
  }
}

TEST(CasesTest, BotGames) {
  for (const json& one : Cases("games")) {
    SCOPED_TRACE(one.dump());
    Match match = Must(Match::Start(SetupOf(RulesOf(one)), SeedOf(one), {}));
    ASSERT_TRUE(
        match.SeatPlayer(Must(ResolveBot(one["bot"].get<std::string>()))).ok());
    for (const Point apple : PointsOf(one["first_apples"])) {
      EXPECT_EQ(ApplesOf(match.game().position()), std::vector{apple});
      match.PlayBot(kNoLimit,
                    [&] { return match.game().steps_since_apple() == 0; });
    }
    match.PlayBot(kNoLimit, NeverPause);
    ExpectScore(match.game().score(), one);
  }
}

TEST(CasesTest, ScriptedGames) {
  for (const json& one : Cases("scripted")) {
    SCOPED_TRACE(one["case"].dump());
    Match match = Must(Match::Start(SetupOf(RulesOf(one)), SeedOf(one), {}));
    match.PlayMoves(Must(ParseMoves(one["moves"].get<std::string>())),
                    NeverPause);
    ExpectScore(match.game().score(), one);
    EXPECT_EQ(BodyOf(match.game().position(), kPlayer), PointsOf(one["body"]));
    EXPECT_EQ(ApplesOf(match.game().position()),
              PointsOf(one["apples_on_board"]));
  }
}

}  // namespace
}  // namespace snakepit
