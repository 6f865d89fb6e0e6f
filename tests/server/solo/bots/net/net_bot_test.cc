#include "server/solo/bots/net/net_bot.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/base/sha256.h"
#include "server/solo/nn/model.h"
#include "server/solo/train/settings.h"
#include "tests/server/solo/nn/golden_model.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using testing::HasSubstr;

absl::StatusOr<ResolvedBot> WithModel(const std::string& name,
                                      const std::string& file) {
  return ResolveBot(name, {{{"model", file}}});
}

absl::StatusOr<Score> TotalOf(const ResolvedBot& bot, const Rules& rules,
                              uint64_t games) {
  Score total;
  for (uint64_t seed = 1; seed <= games; ++seed) {
    Match match = Must(Match::Start(SetupOf(rules), seed, {}));
    if (absl::Status status = match.SeatPlayer(bot); !status.ok())
      return status;
    match.PlayBot(kNoLimit, NeverPause);
    total.steps += match.game().score().steps;
    total.apples += match.game().score().apples;
  }
  return total;
}

// This figure must hold on every machine and in every later release.
TEST(NetBotTest, TheGoldenModelPlaysTheSameGames) {
  const Score total =
      Must(TotalOf(Must(WithModel("net", GoldenFile())), Board(5, 4), 20));
  EXPECT_EQ(total.steps, 1937);
}

TEST(NetBotTest, WeightsThatOverflowStillGiveMoves) {
  Model model = Must(DecodeModel(GoldenFile()));
  for (float& parameter : model.network.parameters)
    parameter = parameter > 0 ? 3e38F : -3e38F;
  const ResolvedBot bot = Must(WithModel("net:veto=true", EncodeModel(model)));
  EXPECT_GT(Must(TotalOf(bot, Board(5, 4), 3)).steps, 3);
}

TEST(NetBotTest, IsNamedByTheHashOfItsModel) {
  const std::string file = GoldenFile();
  const ResolvedBot bot = Must(WithModel("net:model=\"My, File\"", file));
  EXPECT_THAT(bot.name, HasSubstr("model=sha256:" + Sha256Hex(file) + ","));
  EXPECT_EQ(Must(WithModel("net", file)).name, bot.name);
  EXPECT_EQ(Must(WithModel(bot.name, file)).name, bot.name);
  const std::string other(BuiltInModelFile());
  EXPECT_THAT(Message(WithModel(bot.name, other).status()),
              HasSubstr("but its attachment is sha256:" + Sha256Hex(other)));

  const ResolvedBot recorded = Must(ResolveBot(bot.name));
  EXPECT_EQ(recorded.name, bot.name);
  EXPECT_FALSE(recorded.is_runnable);
  EXPECT_THAT(Message(TotalOf(recorded, Board(5, 4), 1).status()),
              HasSubstr("was not sent"));
}

TEST(NetBotTest, RefusesWhatDoesNotFit) {
  const std::string file = GoldenFile();
  EXPECT_THAT(Message(ResolveBot("net:model=mine.model").status()),
              HasSubstr("the server opens no files"));
  EXPECT_THAT(Message(WithModel("net:model=builtin", file).status()),
              HasSubstr("but its attachment is"));
  EXPECT_THAT(Message(WithModel("search", file).status()),
              HasSubstr("takes no attachment"));
  EXPECT_THAT(
      Message(ResolveBot("net", {{{"model", file}, {"model", file}}}).status()),
      HasSubstr("attached twice"));
  // The same number of cells, in another shape.
  EXPECT_THAT(
      Message(TotalOf(Must(WithModel("net", file)), Board(4, 5), 1).status()),
      HasSubstr("board of 5x4, but this one is 4x5"));
  EXPECT_THAT(
      Message(TotalOf(Must(ResolveBot("net:vision=board")), Board(5, 4), 1)
                  .status()),
      HasSubstr("the model has senses"));
}

TEST(NetBotTest, TheBuiltInModelHasTheDefaultSettingsAndPlaysWell) {
  TrainingSettings settings;
  settings.setup.rules = Board(10, 10);
  EXPECT_EQ(Must(DecodeModel(BuiltInModelFile())).settings,
            SettingsText(settings));
  const auto apples = [](const char* bot, uint64_t games) {
    return Must(TotalOf(Must(ResolveBot(bot)), Board(10, 10), games)).apples /
           games;
  };
  EXPECT_GE(apples("net:guard=false", 30), 36);
  EXPECT_GE(apples("net:veto=true", 5), 85);
}

// This figure must hold on every machine, until the bot has a new revision.
TEST(NetBotTest, TheModelOfPpoFillsTheBoardAlone) {
  EXPECT_LE(PpoModelFile().size(), 1'000'000);
  ForEachInstructionSet([] {
    const Score total = Must(TotalOf(
        Must(ResolveBot("net:model=ppo-10x10,guard=false")), Board(10, 10), 2));
    EXPECT_EQ(total.apples, 2 * 97);
    EXPECT_EQ(total.steps, 920 + 822);
  });
}

}  // namespace
}  // namespace snakepit
