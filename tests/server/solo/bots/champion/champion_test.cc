// Whole games, with the witness checked after every plan.

#include "server/solo/bots/champion/champion.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/server/solo/bots/champion/witness_checker.h"
#include "tests/support/support.h"

namespace snakepit::champion {
namespace {

struct Played {
  Score score;
  bool guaranteed;
  bool had_witness;
};

// Once the bot has a witness, it must keep one and fill the board.
Played PlayChecked(Game game, const Settings& settings) {
  const Position& position = game.position();
  Champion bot(
      {.position = position, .snake = kPlayer, .step = 0, .random = Random(1)},
      settings);
  bool had_witness = false;
  bool always = true;
  while (!game.is_over()) {
    const int length = position.player().length();
    for (const Direction move : bot.Think(position).moves) {
      EXPECT_EQ(position.player().length(), length) << "it ate on the way";
      game.Step(move);
      if (game.is_over()) break;
    }
    had_witness |= !bot.witness().next.empty();
    always &= had_witness;
    if (!had_witness || game.is_over()) continue;
    const auto verdict =
        IsWitness(position, TailFirst(position.player()), bot.witness());
    EXPECT_TRUE(verdict) << "at step " << game.score().steps;
    if (!verdict) break;
  }
  if (had_witness) {
    EXPECT_EQ(game.score().outcome, Outcome::kFilled);
  }
  EXPECT_EQ(bot.Counters().at(0).name, "guaranteed");
  EXPECT_EQ(bot.Counters().at(0).value, always ? 1 : 0);
  return {game.score(), always, had_witness};
}

Played PlayChecked(const Game& game, Effort effort = Effort::kLow) {
  return PlayChecked(game, SettingsFor(effort, game.position()));
}

Played PlayChecked(const Rules& rules, uint64_t seed,
                   Effort effort = Effort::kLow) {
  SCOPED_TRACE(absl::StrCat(rules.width, "x", rules.height, ", seed ", seed));
  return PlayChecked(Must(Game::Start(rules, seed)), effort);
}

double MeanOf(uint64_t Score::* figure, const std::string& bot,
              const Rules& rules, int games) {
  double sum = 0;
  for (int seed = 1; seed <= games; ++seed)
    sum += PlayToEnd(bot, rules, seed).game().score().*figure;
  return sum / games;
}

TEST(ChampionTest, HoldsAWitnessOnEverySmallBoard) {
  for (int width = 4; width <= 13; ++width) {
    for (int height = 4; height <= 13; ++height) {
      EXPECT_TRUE(PlayChecked(Board(width, height), width * height).guaranteed);
    }
  }
}

TEST(ChampionTest, HoldsAWitnessAtEveryEffort) {
  for (const Effort effort : {Effort::kLow, Effort::kNormal, Effort::kHigh}) {
    for (const Rules& rules :
         {Board(4, 4), Board(5, 5), Board(7, 6, 3), Board(7, 7), Board(8, 8)})
      EXPECT_TRUE(PlayChecked(rules, 1, effort).guaranteed);
  }
}

// These have settings of their own, which the catalog's signatures do not
// reach. The figures may change only with the revision.
TEST(ChampionTest, PlaysLargerBoardsAsItsRevisionSays) {
  EXPECT_EQ(PlayChecked(Board(14, 14), 1, Effort::kLow).score.steps, 2719);
  EXPECT_EQ(PlayChecked(Board(14, 14), 1, Effort::kNormal).score.steps, 2564);
  EXPECT_EQ(PlayChecked(Board(14, 14), 1, Effort::kHigh).score.steps, 2599);
  EXPECT_EQ(PlayChecked(Board(24, 24), 1, Effort::kNormal).score.steps, 14598);
  EXPECT_EQ(PlayChecked(Board(9, 9), 1, Effort::kNormal).score.steps, 665);
  EXPECT_EQ(PlayChecked(Board(17, 15), 1, Effort::kNormal).score.steps, 4774);
}

// These are too large for two-way streets, and so have a block of 3x3. Only the
// end of the game is on two-way streets.
TEST(ChampionTest, HoldsAWitnessOnOneWayStreetsWithTwoOddSides) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    EXPECT_TRUE(PlayChecked(Board(15, 13, 1 + seed % 3), seed,
                            seed % 2 == 0 ? Effort::kLow : Effort::kNormal)
                    .guaranteed);
  }
}

TEST(ChampionTest, HoldsAWitnessOnLongThinBoards) {
  for (const Rules& rules : {Board(128, 4), Board(5, 127)}) {
    EXPECT_TRUE(PlayChecked(rules, 1).guaranteed);
  }
}

TEST(ChampionTest, HoldsAWitnessWithAnyNumberOfApples) {
  for (const int side : {5, 6, 7}) {
    for (int apples = 2; apples <= side * side - 3; ++apples) {
      EXPECT_TRUE(PlayChecked(Board(side, side, apples), apples).guaranteed);
    }
  }
}

void StopSearching(Settings& settings) {
  for (Routing* routing : {&settings.one_way, &settings.two_way,
                           &settings.opening, &settings.ending}) {
    routing->planning.breadth.passes = 0;
    routing->planning.long_ring_breadth.passes = 0;
  }
}

// The induction's first step. It must not depend on where the apples lie, so
// no search may help. The sides cover every board that has two-way streets.
TEST(ChampionTest, HasAWitnessAtTheUsualStartOfEveryBoard) {
  for (int width = 4; width <= 35; ++width) {
    for (int height = 4; height <= 35; ++height) {
      const Game game = Must(Game::Start(Board(width, height), 1));
      const Position& position = game.position();
      for (const Effort effort : {Effort::kLow, Effort::kNormal}) {
        Settings settings = SettingsFor(effort, position);
        StopSearching(settings);
        Champion bot({position, kPlayer, 0, Random(1)}, settings);
        bot.Think(position);
        EXPECT_TRUE(
            IsWitness(position, TailFirst(position.player()), bot.witness()))
            << width << "x" << height;
      }
    }
  }
}

TEST(ChampionTest, FallsBackOnTheWitnessWhenTheSearchFindsNothing) {
  for (uint64_t seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(seed);
    const Game game = Must(
        Game::Start(Board(5 + seed % 2, 5 + seed / 2 % 3, 1 + seed % 5), seed));
    Settings settings = SettingsFor(Effort::kLow, game.position());
    StopSearching(settings);
    EXPECT_TRUE(PlayChecked(game, settings).guaranteed);
  }
}

// Following a witness that has gaps is the proof's other half. This bot stops
// searching at some apple, and follows the witness that it then has to the end.
TEST(ChampionTest, FollowingAnyOfItsWitnessesFillsTheBoard) {
  Random random(5);
  int with_gaps = 0;
  for (uint64_t seed = 1; seed <= 200; ++seed) {
    Game game = Must(Game::Start(
        Board(4 + random.Below(6), 4 + random.Below(6), 1 + seed % 3), seed));
    const Position& position = game.position();
    Champion bot({position, kPlayer, 0, Random(1)},
                 SettingsFor(Effort::kLow, position));
    const int last_length = 4 + random.Below(position.open_count() - 4);
    while (position.player().length() < last_length) {
      for (const Direction move : bot.Think(position).moves) game.Step(move);
    }
    const Witness& witness = bot.witness();
    std::vector<Cell> body = TailFirst(position.player());
    with_gaps +=
        body.end() != std::ranges::adjacent_find(
                          body,
                          [&](Cell from, Cell to) {
                            return witness.next[witness.OnLoop(from)] !=
                                   witness.OnLoop(to);
                          })
            ? 1
            : 0;
    for (std::vector<Cell> leg; !game.is_over();
         body = TailFirst(position.player())) {
      ASSERT_LE(game.steps_since_apple(), 3U * position.open_count());
      FollowWitness(witness, body, position.apples(), position.open_count(),
                    leg);
      for (const Cell cell : leg)
        game.Step(Grid::Toward(position.player().head(), cell));
    }
    ASSERT_EQ(game.score().outcome, Outcome::kFilled) << "seed " << seed;
  }
  EXPECT_GT(with_gaps, 20);
}

TEST(ChampionTest, KeepsTheGuaranteeOnMapsOfAlignedBlocks) {
  Random random(4);
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    Rules rules = Board(10, 10, 1 + seed % 2);
    // Any of these leave the open blocks joined, and the start free.
    for (const Point block :
         {Point{2, 2}, {4, 2}, {6, 0}, {6, 6}, {2, 6}, {0, 6}, {8, 4}}) {
      if (random.Below(2) == 0 ||
          (block == Point{8, 4} && !rules.walls.empty()))
        continue;
      for (const int i : {0, 1, 2, 3})
        rules.walls.push_back({block.x + i % 2, block.y + i / 2});
    }
    EXPECT_TRUE(PlayChecked(rules, seed).guaranteed);
  }
}

TEST(ChampionTest, FindsAWitnessAmongOtherWalls) {
  Rules rules = Board(8, 8);
  rules.walls = {{0, 0}, {1, 0}, {5, 2}, {5, 3}};
  for (uint64_t seed = 1; seed <= 10; ++seed)
    EXPECT_TRUE(PlayChecked(rules, seed).guaranteed);
}

TEST(ChampionTest, SaysSoWhenTheBoardHasNoLoop) {
  Rules rules = Board(6, 6);
  rules.walls = {{0, 0}, {5, 5}};
  const Played played = PlayChecked(rules, 1);
  EXPECT_FALSE(played.guaranteed);
  EXPECT_GT(played.score.apples, 20);
}

TEST(ChampionTest, TakesOverFromAnotherBot) {
  int found_later = 0;
  int filled = 0;
  constexpr int kGames = 60;
  for (uint64_t seed = 1; seed <= kGames; ++seed) {
    Match match = Must(
        Match::Start(SetupOf(Board(8 + seed % 2, 8 + seed % 3)), seed, {}));
    ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot("search"))).ok());
    match.PlayBot(7 * seed, NeverPause);
    SCOPED_TRACE(seed);
    const Played played = PlayChecked(match.game(), Effort::kLow);
    found_later += played.had_witness && !played.guaranteed ? 1 : 0;
    filled += played.score.outcome == Outcome::kFilled ? 1 : 0;
  }
  EXPECT_GT(found_later, 0);
  EXPECT_GE(filled, kGames * 3 / 4);
}

TEST(ChampionTest, TakesOverASnakeOfTwoCellsAnywhere) {
  for (const int side : {4, 5}) {
    const Grid grid(side, side);
    for (int i = 0; i < side * side * 4; ++i) {
      const Point head = {i / 4 % side, i / 4 / side};
      const Point tail =
          grid.PointOf(grid.Neighbor(grid.CellAt(head), kDirections[i % 4]));
      if (!grid.Contains(tail)) continue;
      Rules rules = Board(side, side);
      rules.start = {.snakes = {{head, tail}}, .apples = {}};
      EXPECT_TRUE(PlayChecked(rules, i).had_witness);
    }
  }
}

TEST(ChampionTest, ARivalVoidsTheGuarantee) {
  Rules rules = Board(8, 8);
  rules.has_rival = true;
  EXPECT_EQ(PlayToEnd("champion", rules, 1).Counters().at(0).value, 0);
}

TEST(ChampionTest, AsTheRivalItOutlivesGreedy) {
  Rules rules = Board(10, 10);
  rules.has_rival = true;
  int alive = 0;
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    Match match = Must(Match::Start(SetupOf(rules, "champion"), seed, {}));
    ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot("greedy"))).ok());
    match.PlayBot(kNoLimit, NeverPause);
    alive += match.game().position().has_rival() ? 1 : 0;
  }
  EXPECT_GE(alive, 24);
}

TEST(ChampionTest, EatsMoreThanSearchAmongWallsAndAgainstARival) {
  Rules walls = Board(10, 10);
  walls.random_walls = 8;
  Rules rival = Board(10, 10);
  rival.has_rival = true;
  for (const Rules& rules : {walls, rival}) {
    EXPECT_GT(MeanOf(&Score::apples, "champion:effort=low", rules, 60),
              MeanOf(&Score::apples, "search", rules, 60));
  }
}

TEST(ChampionTest, SaysWhyItStallsAgainstARival) {
  Rules rules = Board(8, 8);
  rules.has_rival = true;
  int stalls = 0;
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    Match match = Must(Match::Start(SetupOf(rules), seed, {}));
    ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot("champion"))).ok());
    while (!match.game().is_over() && match.game().position().has_rival()) {
      const auto choices =
          std::ranges::count_if(kDirections, [&](Direction move) {
            return match.game().position().IsSafe(kPlayer, move);
          });
      match.PlayBot(match.game().score().steps + 1, NeverPause);
      if (match.LastReason() != Reason::kStall) continue;
      ++stalls;
      ASSERT_NE(match.StallCause(), nullptr);
      EXPECT_THAT(match.StallCause(),
                  testing::ContainsRegex(choices == 1 ? "the only move"
                                                      : "rival|no safe move"));
    }
  }
  EXPECT_GT(stalls, 0);
}

// Each bound is the target plus three standard errors of so few games.
TEST(ChampionTest, NeedsFewSteps) {
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(4, 4), 200), 36.5 + 1.2);
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(5, 5), 100), 93 + 4);
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(6, 6), 40), 147 + 7);
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(10, 10), 40), 828 + 25);
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(11, 11), 10), 1370 + 120);
}

// The two-way networks learned with one apple, and take a quarter more steps
// with five.
TEST(ChampionTest, WithSeveralApplesItNeedsFewSteps) {
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(10, 10, 5), 40), 390);
  EXPECT_LT(MeanOf(&Score::steps, "champion", Board(11, 11, 5), 40), 600);
}

}  // namespace
}  // namespace snakepit::champion
