// What holds for every bot in the battle catalog.

#include <malloc.h>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/base/stable_hash.h"
#include "server/battle/bots/catalog.h"
#include "server/battle/rules/game.h"
#include "tests/server/battle/battle_support.h"

namespace snakepit::battle {
namespace {

// Plays the named bots, one in each seat, and adds their moves to `letters`.
Game PlayNamedBots(const std::vector<std::string>& names, Rules rules,
                   uint64_t seed, std::string& letters) {
  rules.seats = names.size();
  Game game(rules, seed);
  std::vector<std::unique_ptr<Bot>> bots(names.size());
  for (int seat = 0; seat < std::ssize(names); ++seat) {
    bots[seat] =
        ResolveBot(names[seat])->make({rules, seat, SeatStream(seed, seat)});
  }
  while (!game.is_over()) {
    Moves moves = {};
    for (int seat = 0; seat < std::ssize(names); ++seat) {
      if (!game.position().snake(seat).is_alive()) continue;
      moves[seat] = bots[seat]->Think(game.position());
      letters.push_back(Letter(moves[seat]));
    }
    game.Play(moves);
  }
  return game;
}

TEST(EveryBattleBotTest, MovesChangeOnlyWithTheRevision) {
  // A signature may change only with its revision.
  const std::map<std::string, uint64_t> signatures = {
      {"duelist 2", 8989808520313502297U},
      {"greedy 1", 4921279421194813526U},
      {"random 1", 9791316977834200535U},
  };
  for (const CatalogEntry& entry : Catalog()) {
    std::string letters;
    for (const Mode mode : kModes) {
      for (const int seats : {1, 2, 5}) {
        std::vector<std::string> names(seats, "random");
        names.back() = entry.name;
        PlayNamedBots(names,
                      {.mode = mode, .shrink_interval = 5, .max_turns = 30},
                      seats, letters);
      }
    }
    const std::string key = absl::StrCat(entry.name, " ", entry.revision);
    EXPECT_THAT(signatures,
                testing::Contains(testing::Pair(key, StableHash(letters))));
  }
}

TEST(EveryBattleBotTest, StaysWithinItsFootprintForAWholeGame) {
#ifdef SNAKEPIT_SANITIZED
  GTEST_SKIP() << "a sanitizer replaces the allocator";
#endif
  const auto allocated = [] {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
  };
  const Rules rules = {.width = kMaxSide,
                       .height = kMaxSide,
                       .seats = kMaxSeats,
                       .max_turns = 400};
  const auto greedy = ResolveBot("greedy");
  for (const char* name : {"duelist:effort=low", "greedy", "random"}) {
    const auto resolved = ResolveBot(name);
    std::vector<std::unique_ptr<Bot>> bots(kMaxSeats);
    for (int seat = 0; seat < kMaxSeats; ++seat)
      bots[seat] =
          (seat == 0 ? resolved : greedy)->make({rules, seat, Random(seat)});
    Game game(rules, 1);
    while (!game.is_over() && game.position().snake(0).is_alive()) {
      Moves moves = {};
      for (int seat = 0; seat < kMaxSeats; ++seat) {
        if (game.position().snake(seat).is_alive())
          moves[seat] = bots[seat]->Think(game.position());
      }
      game.Play(moves);
    }
    const int64_t with_bot = allocated();
    bots[0].reset();
    EXPECT_LE(with_bot - allocated(),
              static_cast<int64_t>(resolved->memory_bytes))
        << name;
  }
}

TEST(EveryBattleBotTest, TakesTheOnlyOpenMove) {
  const Rules rules = {
      .width = 3,
      .height = 4,
      .start = GivenPosition{
          .snakes = {{{{0, 0}, {1, 0}, {2, 0}}}, {{{2, 3}, {2, 3}, {2, 3}}}}}};
  for (const CatalogEntry& entry : Catalog()) {
    for (uint64_t seed = 0; seed < 8; ++seed) {
      const auto bot = ResolveBot(entry.name)->make({rules, 0, Random(seed)});
      EXPECT_EQ(bot->Think(Position(rules)), Direction::kDown) << entry.name;
    }
  }
}

TEST(BattleCatalogTest, GreedyBeatsRandom) {
  int wins = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    std::string letters;
    const Game game = PlayNamedBots({"greedy", "random"}, {}, seed, letters);
    wins += game.position().snake(0).is_alive();
  }
  EXPECT_GT(wins, 60);
}

TEST(BattleCatalogTest, DuelistBeatsGreedyInEveryModeAndAtEveryTable) {
  for (const Mode mode : kModes) {
    int wins = 0;
    constexpr std::array kSeats = {2, 2, 2, 2, 3, 4, 6, 8};
    // Full tables are much a matter of luck, so each is played three times.
    for (uint64_t seed = 1; seed <= 3 * kSeats.size(); ++seed) {
      const int seats = kSeats[(seed - 1) % kSeats.size()];
      std::vector<std::string> names(seats, "greedy");
      names[0] = "duelist:effort=low";
      std::string letters;
      const uint32_t side = seats == 3 ? 13 : 11;
      const Rules rules = {.mode = mode, .width = side, .height = side};
      wins += PlayNamedBots(names, rules, seed, letters)
                  .position()
                  .snake(0)
                  .is_alive();
    }
    EXPECT_GE(wins, 18) << "mode " << static_cast<int>(mode);
  }
}

TEST(BattleCatalogTest, NoBotWalksIntoAMapsWallWhileItHasAChoice) {
  Rules rules = {
      .mode = Mode::kWrapped, .hazard_damage = kFullHealth, .max_turns = 12};
  ASSERT_EQ(ChooseMap("arcade_maze", rules), absl::OkStatus());
  for (const char* name : {"duelist:effort=low", "greedy", "random"}) {
    for (uint64_t seed = 0; seed < 5; ++seed) {
      std::string letters;
      EXPECT_EQ(PlayNamedBots({name}, rules, seed, letters).position().living(),
                1)
          << name;
    }
  }
}

TEST(BattleCatalogTest, ExplainsABadName) {
  EXPECT_EQ(ResolveBot(" Greedy ")->name, "greedy");
  EXPECT_THAT(std::string(ResolveBot("gredy").status().message()),
              testing::HasSubstr("Did you mean \"greedy\"?"));
  EXPECT_THAT(std::string(ResolveBot("random:depth=2").status().message()),
              testing::HasSubstr("no parameter \"depth\""));
}

}  // namespace
}  // namespace snakepit::battle
