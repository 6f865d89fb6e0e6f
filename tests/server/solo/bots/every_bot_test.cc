// What must hold for every row of the catalog.

#include <malloc.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/play/memory_estimates.h"
#include "tests/support/support.h"

namespace snakepit {

void PrintTo(const CatalogEntry& entry, std::ostream* out) {
  *out << entry.name;
}

namespace {

class EveryBotTest : public testing::TestWithParam<CatalogEntry> {
 protected:
  static const std::string& Name() { return GetParam().name; }
  static ResolvedBot Resolved() { return Must(ResolveBot(Name())); }
};

TEST_P(EveryBotTest, ItsResolvedNameResolvesToItself) {
  EXPECT_EQ(Must(ResolveBot(Resolved().name)).name, Resolved().name);
  for (const Parameter& parameter : GetParam().parameters) {
    EXPECT_EQ(Must(ResolveBot(absl::StrCat(Name(), ":", parameter.name, "=",
                                           parameter.default_value)))
                  .name,
              Resolved().name);
  }
}

// The bot, and the bot with each of its choices.
std::vector<std::string> Variants(const CatalogEntry& entry) {
  std::vector<std::string> variants = {entry.name};
  for (const Parameter& parameter : entry.parameters) {
    for (const std::string& choice : parameter.choices) {
      variants.push_back(
          absl::StrCat(entry.name, ":", parameter.name, "=", choice));
    }
  }
  return variants;
}

TEST_P(EveryBotTest, StaysWithinItsFootprintForAWholeGame) {
#ifdef SNAKEPIT_SANITIZED
  GTEST_SKIP() << "a sanitizer replaces the allocator";
#endif
  const auto allocated = [] {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
  };
  // Long routes take the most, and come late in a game on a large or thin
  // board.
  Rules opening = Board(64, 64);
  opening.max_steps = 5000;
  for (const std::string& variant : Variants(GetParam())) {
    const absl::StatusOr<ResolvedBot> bot = ResolveBot(variant);
    if (!bot.ok()) continue;  // The built-in model has only one vision.
    for (const Rules& rules :
         {Board(6, 6), Board(28, 28), Board(128, 6), opening}) {
      const snakepit::Setup setup = SetupOf(rules);
      const int64_t before = allocated();
      Match match = Must(Match::Start(setup, 1, {}));
      if (const absl::Status refusal = match.SeatPlayer(*bot); !refusal.ok()) {
        EXPECT_NE(variant, Name()) << refusal;
        continue;
      }
      int64_t peak = 0;
      while (!match.game().is_over()) {
        match.PlayBot(match.game().score().steps + 1000, NeverPause);
        peak = std::max(peak, allocated() - before);
      }
      EXPECT_LT(peak,
                static_cast<int64_t>(MatchBytes(setup) + BotBytes(*bot, rules)))
          << variant << " on " << rules.width << "x" << rules.height;
    }
  }
}

TEST_P(EveryBotTest, PlaysAnyRulesOrSaysWhatCan) {
  Random random(6);
  int played = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Match match = Must(Match::Start(SetupOf(RandomRules(random)), seed, {}));
    if (const absl::Status refusal = match.SeatPlayer(Resolved());
        !refusal.ok()) {
      EXPECT_THAT(Message(refusal),
                  testing::ContainsRegex("can play|fits this board"));
      continue;
    }
    ++played;
    // No bot dies while a safe move is left, unless a rival takes its cell.
    while (!match.game().is_over()) {
      const Position before = match.game().position();
      match.PlayBot(match.game().score().steps + 1, NeverPause);
      const Outcome outcome = match.game().score().outcome;
      if (outcome != Outcome::kHitWall && outcome != Outcome::kHitSelf)
        continue;
      for (const Direction direction : kDirections) {
        EXPECT_FALSE(before.IsSafe(kPlayer, direction)) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(played, 10);
}

TEST_P(EveryBotTest, PlaysTheSameGameHoweverItIsCutUp) {
  Random random(7);
  for (uint64_t seed = 0; seed < 10; ++seed) {
    const Rules rules = Board(8, 6, 1 + seed % 3);
    Match whole = PlayToEnd(Name(), rules, seed, {.moves = true});
    Match cut = Must(Match::Start(SetupOf(rules), seed, {.moves = true}));
    ASSERT_TRUE(cut.SeatPlayer(Resolved()).ok());
    while (!cut.game().is_over())
      cut.PlayBot(cut.game().score().steps + 1 + random.Below(9), NeverPause);
    EXPECT_EQ(AllLetters(cut.TakeMoves()[kPlayer]),
              AllLetters(whole.TakeMoves()[kPlayer]));
  }
}

TEST_P(EveryBotTest, ItsRandomnessMovesNoApple) {
  Match played = PlayToEnd(Name(), Board(6, 6, 2), 3, {.moves = true});
  Match replayed = Must(Match::Start(SetupOf(Board(6, 6, 2)), 3, {}));
  replayed.PlayMoves(Must(ParseMoves(AllLetters(played.TakeMoves()[kPlayer]))),
                     NeverPause);
  EXPECT_EQ(replayed.game().score(), played.game().score());
  EXPECT_EQ(replayed.game().position().apples(),
            played.game().position().apples());
}

TEST_P(EveryBotTest, EntersTheLeavingTailWhenNothingElseIsSafe) {
  // The head is in a corner, between its neck and its tail.
  Rules rules = Board(4, 4);
  rules.start = {.snakes = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
                 .apples = {{3, 3}}};
  Match match = Must(Match::Start(SetupOf(rules), 1, {}));
  ASSERT_TRUE(match.SeatPlayer(Resolved()).ok());
  match.PlayBot(1, NeverPause);
  EXPECT_EQ(match.game().score().outcome, Outcome::kInProgress);
}

// A hash of the bot's moves in some fixed games, with each of its choices.
uint64_t Signature(const CatalogEntry& entry) {
  uint64_t signature = 0;
  for (const std::string& variant : Variants(entry)) {
    // That model plays only one board, and has a test of its own.
    if (variant == "net:model=ppo-10x10") continue;
    Random random(8);
    for (uint64_t seed = 0; seed < 30; ++seed) {
      const Rules rules = seed < 2 ? Board(10, 10) : RandomRules(random);
      Match match = Must(Match::Start(SetupOf(rules), seed, {.moves = true}));
      if (!match.SeatPlayer(Must(ResolveBot(variant))).ok()) continue;
      match.PlayBot(kNoLimit, NeverPause);
      for (const char move : AllLetters(match.TakeMoves()[kPlayer])) {
        signature = Random(signature + move).Next();
      }
    }
  }
  return signature;
}

// Results record a bot's revision, so its moves may change only with it. When
// this fails, raise the revision in the catalog, and replace its row here.
TEST_P(EveryBotTest, ItsMovesMatchItsRevision) {
  const std::map<std::string, uint64_t> signatures = {
      {"champion 3", 9327895766415236587U},
      {"follow 1", 5168664130181998528U},
      {"shortcut 1", 4731817785334408162U},
      {"shortest 1", 13024109914222983786U},
      {"reckless 1", 10337223066037624055U},
      {"search 1", 2330052689571868212U},
      {"net 1", 52489336803385205U},
      {"greedy 1", 14359155119265150847U},
      {"random 1", 9192382494747846587U},
  };
  EXPECT_THAT(signatures, testing::Contains(testing::Pair(
                              absl::StrCat(Name(), " ", GetParam().revision),
                              Signature(GetParam()))));
}

TEST_P(EveryBotTest, StandsInForARecordedRevisionButNotForOneThatIsAskedFor) {
  const int latest = GetParam().revision;
  EXPECT_EQ(Must(ResolveBot(Name(), {}, 1)).revision, latest);
  EXPECT_TRUE(
      absl::IsFailedPrecondition(ResolveBot(Name(), {}, UINT32_MAX).status()));
  for (int asked = 1; asked <= latest + 1; ++asked) {
    EXPECT_EQ(
        ResolveBot(absl::StrCat(Name(), ":revision=", asked)).status().code(),
        asked == latest ? absl::StatusCode::kOk
                        : absl::StatusCode::kFailedPrecondition);
  }
  for (const char* value : {"0", "-1", "one", "1.5"}) {
    EXPECT_THAT(Message(ResolveBot(Name() + ":revision=" + value).status()),
                testing::HasSubstr("whole number from 1"));
  }
}

INSTANTIATE_TEST_SUITE_P(Catalog, EveryBotTest, testing::ValuesIn(Catalog()),
                         [](const auto& row) { return row.param.name; });

}  // namespace
}  // namespace snakepit
