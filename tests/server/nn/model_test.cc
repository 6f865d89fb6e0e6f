#include "server/nn/model.h"

#include <bit>
#include <fstream>
#include <iterator>
#include <limits>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/base/sha256.h"
#include "server/bots/net/net_bot.h"
#include "server/train/settings.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using testing::HasSubstr;

std::string GoldenFile() {
  std::ifstream file(SNAKEPIT_TEST_DATA "/model-v1.model", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string Resealed(std::string file) {
  file.resize(file.size() - kSha256Bytes);
  return file + Sha256(file);
}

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

// These figures must hold on every machine and in every later release.
TEST(ModelTest, TheGoldenFileOpensAndComputesTheSameBits) {
  const Model model = Must(DecodeModel(GoldenFile()));
  EXPECT_EQ(EncodeModel(model), GoldenFile());
  EXPECT_EQ(model.vision, Vision::kBoard);
  EXPECT_EQ(model.games, 2000);
  EXPECT_THAT(model.network.sizes, testing::ElementsAre(64, 16, 8, 3));
  EXPECT_THAT(model.settings, HasSubstr("\nsize=5x4\n"));

  Random random(1);
  Inference inference;
  uint64_t signature = 0;
  for (int i = 0; i < 100; ++i) {
    std::vector<float> inputs(64);
    for (float& input : inputs) input = static_cast<float>(random.Below(8)) / 7;
    for (const float value : inference.Run(model.network, inputs))
      signature = Random(signature + std::bit_cast<uint32_t>(value)).Next();
  }
  EXPECT_EQ(signature, 14145743619499097216U);
  const Score total =
      Must(TotalOf(Must(WithModel("net", GoldenFile())), Board(5, 4), 20));
  EXPECT_EQ(total.steps, 1937);
}

TEST(ModelTest, AnyChangedByteOrCutIsRefused) {
  const std::string file = GoldenFile();
  for (size_t i = 0; i < file.size(); i += i < 64 ? 1 : 37) {
    std::string damaged = file;
    damaged[i] ^= 1;
    const char* const cause = i < 8 ? "not a Snakepit model" : "checksum";
    EXPECT_THAT(Message(DecodeModel(damaged).status()), HasSubstr(cause));
    EXPECT_THAT(Message(DecodeModel(file.substr(0, i)).status()),
                HasSubstr(cause));
  }
}

TEST(ModelTest, ARightChecksumDoesNotExcuseWrongContent) {
  const auto refusal = [](size_t offset, char byte) {
    std::string file = GoldenFile();
    file[offset] = byte;
    return Message(DecodeModel(Resealed(file)).status());
  };
  EXPECT_THAT(refusal(8, 2), HasSubstr("format version 2"));
  EXPECT_THAT(refusal(12, 9), HasSubstr("vision is 9"));
  EXPECT_THAT(refusal(16, 6), HasSubstr("ends too soon"));
  EXPECT_THAT(refusal(16, 4), HasSubstr("goes on after"));
  EXPECT_THAT(refusal(23, '\xff'), HasSubstr("height is"));
  EXPECT_THAT(refusal(43, '\xff'), HasSubstr("length of the settings"));
  EXPECT_THAT(refusal(44, 0), HasSubstr("hidden layers is 0"));
  EXPECT_THAT(refusal(48, '\x1b'), HasSubstr("printable"));

  Model model = Must(DecodeModel(GoldenFile()));
  model.network.parameters[5] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(Message(DecodeModel(EncodeModel(model)).status()),
              HasSubstr("not a finite number"));
  model.width = model.height = 128;
  EXPECT_THAT(Message(DecodeModel(EncodeModel(model)).status()),
              HasSubstr("number of parameters"));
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

}  // namespace
}  // namespace snakepit
