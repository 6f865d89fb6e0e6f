#include "server/solo/nn/model.h"

#include <bit>
#include <limits>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/base/sha256.h"
#include "tests/server/solo/nn/golden_model.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using testing::HasSubstr;

std::string Resealed(std::string file) {
  file.resize(file.size() - kSha256Bytes);
  return file + Sha256(file);
}

// These figures must hold on every machine and in every later release.
void CheckGoldenModel() {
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
}

TEST(ModelTest, TheGoldenFileOpensAndComputesTheSameBits) {
  ForEachInstructionSet(CheckGoldenModel);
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
  EXPECT_THAT(refusal(8, 3), HasSubstr("format version 3"));
  EXPECT_THAT(refusal(8, 2), HasSubstr("vision is 2"));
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

}  // namespace
}  // namespace snakepit
