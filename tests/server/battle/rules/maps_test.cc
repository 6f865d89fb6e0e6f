// What holds for every map. tests/client/cli/test_battle_logs.py holds them to
// games of Battlesnake's own engine.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "server/battle/rules/game.h"
#include "tests/server/battle/battle_support.h"

namespace snakepit::battle {
namespace {

Rules OnMap(const std::string& name, Mode mode, Size size, uint32_t seats) {
  Rules rules = {.mode = mode, .seats = seats};
  EXPECT_EQ(ChooseMap(name, rules), absl::OkStatus());
  rules.width = size.width;
  rules.height = size.height;
  return rules;
}

Rules FromPosition(const Position& position, Rules rules) {
  rules.start = {.turn = position.turn(),
                 .food = FoodOf(position),
                 .hazards = HazardsOf(position)};
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snake(seat);
    if (snake.is_alive())
      rules.start->snakes.push_back(
          {position.Body(seat), static_cast<uint32_t>(snake.health())});
  }
  rules.seats = rules.start->snakes.size();
  return rules;
}

Moves FirstOpenMoves(const Position& position) {
  Moves moves = {};
  for (int seat = 0; seat < position.seats(); ++seat) {
    for (const Direction move : kDirections) {
      if (position.IsOpen(
              position.board().Neighbor(position.snake(seat).head(), move)))
        moves[seat] = move;
    }
  }
  return moves;
}

TEST(EveryMapTest, IsLinkedIn) { EXPECT_GE(Maps().size(), 25); }

TEST(EveryMapTest, PlaysTheSameFromItsOwnStartAndStaysPossible) {
  uint64_t seed = 0;
  for (const auto& [name, map] : Maps()) {
    const std::vector<Size> sizes =
        map.sizes.empty() ? std::vector<Size>{{7, 7}, {13, 13}} : map.sizes;
    for (const Size size : sizes) {
      for (const Mode mode : kAllModes) {
        SCOPED_TRACE(absl::StrCat(name, " with seed ", ++seed));
        Rules rules =
            OnMap(name, mode, size,
                  seed % 3 == 0 ? map.most_seats : 1 + seed % map.most_seats);
        rules.shrink_interval = 3;
        rules.max_turns = 40;
        ASSERT_EQ(CheckRules(rules), absl::OkStatus());
        Game drawn(rules, seed);
        Game given(FromPosition(drawn.position(), rules), seed);
        while (!drawn.is_over()) {
          ASSERT_EQ(CheckRules(FromPosition(drawn.position(), rules)),
                    absl::OkStatus());
          const Moves moves = FirstOpenMoves(drawn.position());
          drawn.Play(moves);
          given.Play(moves);
          ASSERT_EQ(FoodOf(drawn.position()), FoodOf(given.position()));
          ASSERT_EQ(HazardsOf(drawn.position()), HazardsOf(given.position()));
        }
      }
    }
  }
}

TEST(EveryMapTest, OfAnySizePlaysOnFromTheSmallestBoard) {
  for (const auto& [name, map] : Maps()) {
    if (!map.sizes.empty()) continue;
    Rules rules = OnMap(name, Mode::kWrapped, {3, 1}, 1);
    rules.start = {.snakes = {{{{0, 0}}}}, .hazards = {{2, 0}}};
    rules.hazard_damage = rules.minimum_food = rules.food_chance = 0;
    ASSERT_EQ(CheckRules(rules), absl::OkStatus());
    Game game(rules, 1);
    while (!game.is_over()) game.Play({Direction::kRight});
    EXPECT_EQ(game.turns_played(), kFullHealth) << name;
  }
}

// A lone snake that circles in a healing pool, for as long as is asked.
Game CircleOnMap(const std::string& name, uint64_t seed, uint32_t turns,
                 Rules& rules) {
  rules = OnMap(name, Mode::kStandard, {11, 11}, 1);
  rules.minimum_food = rules.food_chance = 0;
  rules.hazard_damage = -1;
  rules.start = {.snakes = {{{{0, 0}}}}};
  Game game(rules, seed);
  while (game.turns_played() < turns)
    game.Play({kDirections[1 + game.turns_played() % 2 * 2]});
  return game;
}

TEST(MapsTest, HazardsGoOnFromAGivenPositionAsTheyBegan) {
  for (const char* name :
       {"hz_spiral", "hz_expand_box", "hz_hazard_pits", "sinkholes"}) {
    for (uint64_t seed = 0; seed < 20; ++seed) {
      Rules rules;
      Game whole = CircleOnMap(name, seed, 30, rules);
      Game resumed(FromPosition(whole.position(), rules), seed + 1);
      for (int turn = 30; turn < 90; ++turn) {
        whole.Play({kDirections[1 + turn % 2 * 2]});
        resumed.Play({kDirections[1 + turn % 2 * 2]});
      }
      EXPECT_EQ(HazardsOf(resumed.position()), HazardsOf(whole.position()))
          << name;
    }
  }
}

TEST(MapsTest, ASnakeThatIsHealedForEverMeetsATurnLimit) {
  const Rules rules = {
      .width = 2,
      .height = 1,
      .seats = 1,
      .minimum_food = 0,
      .food_chance = 0,
      .hazard_damage = -5,
      .start = GivenPosition{.snakes = {{{{0, 0}}}}, .hazards = {{1, 0}}}};
  Game game(rules, 1);
  while (!game.is_over())
    game.Play({kDirections[1 + game.turns_played() % 2 * 2]});
  EXPECT_EQ(game.turns_played(), MostTurns(rules));
  EXPECT_EQ(game.position().snake(0).health(), kFullHealth - 1);
}

}  // namespace
}  // namespace snakepit::battle
