#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/bots/loop/loop_count.h"
#include "server/solo/bots/loop/loop_kind.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

bool Fits(const std::string& kind, int width, int height) {
  return kind == "lawnmower" ? width * height % 2 == 0
                             : width % 2 == 0 && height % 2 == 0;
}

Loop LoopOf(const std::string& kind, const Position& position, uint64_t seed) {
  return Must(FitLoop(Must(ParseLoopKind(kind)), position,
                      DeriveStream(seed, Stream::kPlayerBot)));
}

TEST(LoopTest, CountsMatchOeisA321172) {
  const std::vector<std::tuple<int, int, uint64_t>> counts = {
      {2, 2, 1},       {3, 4, 2},
      {4, 4, 6},       {4, 5, 14},
      {5, 5, 0},       {5, 6, 154},
      {6, 6, 1072},    {7, 8, 301384},
      {8, 8, 4638576}, {10, 10, 467260456608}};
  for (const auto& [width, height, count] : counts) {
    EXPECT_EQ(CountLoops(width, height), count);
    EXPECT_EQ(CountLoops(height, width), count);
  }
}

TEST(LoopTest, SafeBotsFillEveryBoardThatTheirLoopFits) {
  for (const std::string& kind : LoopKindNames()) {
    for (int width = 4; width <= 20; ++width) {
      for (int height = 4; height <= 20; ++height) {
        if (!Fits(kind, width, height)) continue;
        for (const char* bot : {"follow", "shortcut", "shortest"}) {
          for (const int apples : {1, 3, width * height / 2}) {
            const std::string name = absl::StrCat(bot, ":loop=", kind);
            const Match match = PlayToEnd(name, Board(width, height, apples),
                                          width * 100 + height);
            ASSERT_EQ(match.game().score().outcome, Outcome::kFilled)
                << name << " on " << width << "x" << height << " with "
                << apples;
          }
        }
      }
    }
  }
}

TEST(LoopTest, FollowIsNeverStarvedOnTheLargestBoard) {
  EXPECT_EQ(PlayToEnd("follow", Board(128, 128), 1).game().score().outcome,
            Outcome::kFilled);
}

TEST(LoopTest, MazesDifferBetweenGames) {
  const Position position = Must(LayOut(Rules()));
  std::set<std::vector<Cell>> loops;
  for (uint64_t seed = 0; seed < 10; ++seed) {
    for (const char* kind : {"maze", "bfs-maze"})
      loops.insert(LoopOf(kind, position, seed).cells());
  }
  EXPECT_EQ(loops.size(), 20);
}

TEST(LoopTest, RefusalsSayWhy) {
  Rules walls = Board(6, 6);
  walls.random_walls = 1;
  Rules rival = Board(6, 6);
  rival.has_rival = true;
  const std::vector<std::tuple<std::string, Rules, std::string>> cases = {
      {"", Board(7, 7), "a loop needs an even number of cells"},
      {":loop=maze", Board(7, 6), "both sides must be even"},
      {":loop=bfs-maze", Board(6, 7), "both sides must be even"},
      {"", walls, "cannot play with walls"},
      {"", rival, "cannot play with two snakes"}};
  for (const std::string bot : {"follow", "shortcut", "shortest", "reckless"}) {
    for (const auto& [arguments, rules, why] : cases) {
      const absl::Status status =
          Must(Match::Start(SetupOf(rules), 1, {}))
              .SeatPlayer(Must(ResolveBot(bot + arguments)));
      EXPECT_TRUE(absl::IsInvalidArgument(status));
      EXPECT_THAT(Message(status), testing::HasSubstr(why));
    }
  }
}

TEST(LoopTest, ABotThatTakesOverFillsTheBoardOrRefuses) {
  Random random(9);
  int filled = 0;
  int refused = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    Rules rules = Board(4 + 2 * random.Below(3), 4 + 2 * random.Below(3),
                        1 + random.Below(3));
    if (seed % 2 == 0)
      rules.start = {.snakes = {{{1, 1}, {1, 2}}}, .apples = {}};
    Match match = Must(Match::Start(SetupOf(rules), seed, {}));
    ASSERT_TRUE(
        match.SeatPlayer(Must(ResolveBot(seed % 5 == 0 ? "greedy" : "random")))
            .ok());
    match.PlayBot(random.Below(40), NeverPause);
    if (match.game().is_over()) continue;
    const std::array bots = {"follow:", "shortcut:cutoff=1,",
                             "shortest:cutoff=1,"};
    const std::string name =
        absl::StrCat(bots[seed % 3], "loop=", LoopKindNames()[random.Below(3)]);
    if (const absl::Status status = match.SeatPlayer(Must(ResolveBot(name)));
        !status.ok()) {
      EXPECT_TRUE(absl::IsFailedPrecondition(status));
      EXPECT_GT(match.game().position().player().length(), 3);
      ++refused;
      continue;
    }
    match.PlayBot(kNoLimit, NeverPause);
    ASSERT_EQ(match.game().score().outcome, Outcome::kFilled)
        << name << ", seed " << seed;
    ++filled;
  }
  EXPECT_GT(filled, 300);
  EXPECT_GT(refused, 100);
}

// The rules of docs/bots.md, decided afresh on every step.
struct PlainLoopBot {
  const Loop& loop;
  bool shortest;
  double cutoff;
  int margin;
  double gap_cap;

  int Ahead(Cell from, Cell to) const {
    return loop.Ahead(loop.PlaceOf(from), loop.PlaceOf(to));
  }

  int Limit(const Position& position) const {
    const Snake& snake = position.player();
    if (snake.length() >= cutoff * loop.size()) return 1;
    int limit = Ahead(snake.head(), snake.tail()) - margin;
    for (const Cell apple : position.apples())
      limit = std::min(limit, Ahead(snake.head(), apple));
    const int skipped = Ahead(snake.tail(), snake.head()) + 1 - snake.length();
    while (limit > 1 &&
           skipped + limit - 1 > gap_cap * (loop.size() - snake.length()))
      --limit;
    return std::max(limit, 1);
  }

  Cell Next(const Position& position) const {
    const Cell head = position.player().head();
    const auto at = [&](int ahead) {
      return loop.cells()[(loop.PlaceOf(head) + ahead) % loop.size()];
    };
    const auto touch = [&](int a, int b) {
      return std::abs(at(a) - at(b)) == 1 ||
             std::abs(at(a) - at(b)) == position.grid().stride();
    };
    int target = Limit(position);
    if (!shortest) {
      while (!touch(0, target)) --target;
      return at(target);
    }
    std::vector<int> steps(target + 1, loop.size());
    std::vector<int> predecessor(target + 1);
    steps[0] = 0;
    for (int to = 1; to <= target; ++to) {
      for (int from = 0; from < to; ++from) {
        if (!touch(from, to) || steps[from] + 1 > steps[to]) continue;
        steps[to] = steps[from] + 1;
        predecessor[to] = from;
      }
    }
    while (predecessor[target] != 0) target = predecessor[target];
    return at(target);
  }
};

TEST(LoopTest, PlannedRunsAndCountersMatchThePlainRules) {
  Random random(10);
  for (uint64_t seed = 0; seed < 150; ++seed) {
    const Rules rules =
        Board(4 + 2 * random.Below(3), 4 + 2 * random.Below(3), 1 + seed % 3);
    const std::string kind = LoopKindNames()[random.Below(3)];
    Match match = Must(Match::Start(SetupOf(rules), seed, {}));
    const Position& position = match.game().position();
    const Loop loop = LoopOf(kind, position, seed);
    const PlainLoopBot plain = {loop, seed % 2 == 0,
                                0.25 * (1 + random.Below(4)), random.Below(4),
                                0.25 * (1 + random.Below(4))};
    const std::string name =
        absl::StrCat(plain.shortest ? "shortest" : "shortcut", ":loop=", kind,
                     ",cutoff=", plain.cutoff, ",margin=", plain.margin,
                     ",gap_cap=", plain.gap_cap);
    ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot(name))).ok());
    std::vector<Cell> known;
    uint64_t in_skipped_cells = 0;
    while (!match.game().is_over()) {
      const Snake& snake = position.player();
      for (const Cell apple : position.apples()) {
        if (std::ranges::count(known, apple) > 0) continue;
        in_skipped_cells += plain.Ahead(snake.tail(), apple) <
                            plain.Ahead(snake.tail(), snake.head());
      }
      known = position.apples();
      const Cell expected = plain.Next(position);
      match.PlayBot(match.game().score().steps + 1, NeverPause);
      ASSERT_EQ(snake.head(), expected) << name << ", seed " << seed;
      ASSERT_TRUE(loop.HoldsInOrder(snake));
      EXPECT_EQ(match.LastReason() == Reason::kFollow,
                plain.Ahead(snake.neck(), expected) == 1);
    }
    ASSERT_EQ(match.Counters().size(), 1);
    EXPECT_EQ(match.Counters()[0].value, in_skipped_cells);
  }
}

TEST(LoopTest, RecklessReportsWhenItFirstLeftLoopOrder) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Match match = Must(Match::Start(SetupOf(Rules()), seed, {}));
    const Snake& snake = match.game().position().player();
    const Loop loop = LoopOf("lawnmower", match.game().position(), seed);
    ASSERT_TRUE(match.SeatPlayer(Must(ResolveBot("reckless"))).ok());
    match.PlayBot(kNoLimit, [&] { return !loop.HoldsInOrder(snake); });
    const uint64_t length = snake.length();
    const uint64_t step = match.game().score().steps;
    match.PlayBot(kNoLimit, NeverPause);
    ASSERT_EQ(match.Counters().size(), 3);
    EXPECT_EQ(match.Counters()[1].value, length);
    EXPECT_EQ(match.Counters()[2].value, step);
  }
}

// A vector's width decides how much of the loop is planned at once.
TEST(ShortcutTest, PlaysTheSameWithEveryInstructionSet) {
  for (const char* bot :
       {"shortcut", "shortest", "shortcut:cutoff=1,margin=3"}) {
    for (const Rules& rules : {Board(4, 4), Board(18, 18, 2), Board(40, 6)}) {
      const Score usual = PlayToEnd(bot, rules, 1).game().score();
      ForEachInstructionSet([&] {
        const Score score = PlayToEnd(bot, rules, 1).game().score();
        EXPECT_EQ(score.steps, usual.steps) << bot;
        EXPECT_EQ(score.direction_changes, usual.direction_changes) << bot;
      });
    }
  }
}

}  // namespace
}  // namespace snakepit
