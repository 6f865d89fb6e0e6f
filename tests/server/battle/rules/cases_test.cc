// Expected values from Battlesnake's own engine (single turns), and from a
// separate implementation of the rules (whole battles).

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "server/battle/rules/game.h"
#include "server/common/move_log.h"
#include "tests/server/battle/battle_support.h"

namespace snakepit::battle {
namespace {

using nlohmann::json;

std::vector<json> ReadCases(const std::string& name) {
  std::ifstream file(SNAKEPIT_TEST_DATA "/" + name);
  std::vector<json> cases;
  for (std::string line; std::getline(file, line);)
    cases.push_back(json::parse(line));
  return cases;
}

std::vector<Point> PointsOf(const json& list) {
  std::vector<Point> points;
  for (const json& point : list) points.push_back({point[0], point[1]});
  return points;
}

Rules RulesOf(const json& one) {
  const json names = {
      {"standard", 0}, {"royale", 1}, {"constrictor", 2}, {"wrapped", 3}};
  return {.mode = kModes.at(names.at(one["mode"].get<std::string>())),
          .width = one["size"],
          .height = one["size"]};
}

json NameOf(Cause cause) {
  const json names = {nullptr,
                      "hazard",
                      "out-of-health",
                      "wall-collision",
                      "snake-self-collision",
                      "snake-collision",
                      "head-collision"};
  return names.at(static_cast<int>(cause));
}

TEST(BattleCasesTest, SingleTurns) {
  const std::vector<json> cases = ReadCases("battle-turns-v1.jsonl");
  ASSERT_EQ(cases.size(), 176);
  for (const json& one : cases) {
    SCOPED_TRACE(one.dump());
    Rules rules = RulesOf(one);
    rules.seats = one["snakes"].size();
    rules.start = {.food = PointsOf(one["food"]),
                   .hazards = PointsOf(one["hazards"])};
    for (const json& snake : one["snakes"])
      rules.start->snakes.push_back({PointsOf(snake["body"]), snake["health"]});
    ASSERT_EQ(CheckRules(rules), absl::OkStatus());

    Position position(rules);
    Moves moves = {};
    std::ranges::copy(ParseMoves(one["moves"].get<std::string>()).value(),
                      moves.begin());
    position.Play(moves);

    EXPECT_EQ(FoodOf(position), PointsOf(one["then"]["food"]));
    for (int seat = 0; seat < position.seats(); ++seat) {
      const json& expected = one["then"]["snakes"][seat];
      const Snake& snake = position.snake(seat);
      ASSERT_EQ(NameOf(snake.cause()), expected.value("cause", json()));
      if (!snake.is_alive()) continue;
      EXPECT_EQ(position.Body(seat), PointsOf(expected["body"]));
      EXPECT_EQ(snake.health(), expected["health"]);
    }
  }
}

TEST(BattleCasesTest, WholeBattles) {
  const std::vector<json> cases = ReadCases("battles-v1.jsonl");
  ASSERT_EQ(cases.size(), 12);
  for (const json& one : cases) {
    SCOPED_TRACE(one.dump());
    Rules rules = RulesOf(one);
    rules.seats = one["moves"].size();
    Game game(rules, std::stoull(one["seed"].get<std::string>()));
    const Position& position = game.position();
    EXPECT_EQ(FoodOf(position), PointsOf(one["start"]["food"]));
    std::vector<std::vector<Direction>> scripts;
    for (int seat = 0; seat < position.seats(); ++seat) {
      EXPECT_EQ(position.snake(seat).head(),
                PointsOf(one["start"]["heads"])[seat]);
      scripts.push_back(
          ParseMoves(one["moves"][seat].get<std::string>()).value());
    }

    while (!game.is_over()) {
      Moves moves = {};
      for (int seat = 0; seat < position.seats(); ++seat) {
        if (position.snake(seat).is_alive())
          moves[seat] = scripts[seat].at(position.turn());
      }
      game.Play(moves);
    }

    EXPECT_EQ(game.turns_played(), one["turns"]);
    EXPECT_EQ(FoodOf(position), PointsOf(one["food_at_end"]));
    EXPECT_EQ(HazardsOf(position).size(), one["hazards_at_end"]);
    for (int seat = 0; seat < position.seats(); ++seat) {
      EXPECT_EQ(position.Place(seat), one["places"][seat]);
      EXPECT_EQ(NameOf(position.snake(seat).cause()), one["causes"][seat]);
    }
  }
}

}  // namespace
}  // namespace snakepit::battle
