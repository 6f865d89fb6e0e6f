// Result files and replays, written and read through the library.

#include "snakepit/formats.h"

#include <unistd.h>

#include <filesystem>
#include <string>

#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "snakepit/battle_formats.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

class FormatsTest : public testing::Test {
 protected:
  FormatsTest() {
    v1::EvaluateRequest request;
    request.mutable_bot()->set_name("greedy");
    request.mutable_rules()->set_width(8);
    request.mutable_rules()->set_height(7);
    request.mutable_rules()->set_random_walls(2);
    request.mutable_rules()->mutable_rival();
    request.mutable_seeds()->set_hidden_count(5);
    request.set_include_moves(true);
    request.set_include_apple_steps(true);
    const RunReport report = client_.Evaluate(
        request,
        {.on_game = [&](const auto& game) { played_.games.push_back(game); }});
    EXPECT_TRUE(report.status.ok()) << report.status;
    played_.run = report.run;
    summary_ = report.summary;
  }
  ~FormatsTest() override { std::filesystem::remove(path_); }

  const Client client_ = Client::Connect({.server_threads = 1}).value();
  const std::string path_ =
      testing::TempDir() + "formats-" + std::to_string(getpid());
  Results played_;
  v1::Summary summary_;
};

TEST_F(FormatsTest, ResultsComeBackAsTheyWereWritten) {
  ASSERT_TRUE(
      WriteResultFile(path_, played_, summary_, {.apple_steps = true}).ok());
  const Results read = ReadResultFile(path_, {.apple_steps = true}).value();
  EXPECT_EQ(read.run.bot().name(), played_.run.bot().name());
  ASSERT_EQ(read.games.size(), 5);
  for (size_t i = 0; i < read.games.size(); ++i) {
    const v1::GameResult& game = played_.games[i];
    EXPECT_EQ(read.games[i].seed(), game.seed());
    EXPECT_EQ(read.games[i].score().DebugString(), game.score().DebugString());
    EXPECT_THAT(read.games[i].apple_steps(),
                testing::ElementsAreArray(game.apple_steps()));
  }
}

TEST_F(FormatsTest, AWrittenReplayVerifies) {
  for (const v1::GameResult& game : played_.games) {
    ASSERT_TRUE(WriteReplayFile(path_, ReplayOf(played_.run, game)).ok());
    const Replay read = ReadReplayFile(path_).value();
    EXPECT_EQ(client_.Diagnose(read).value().end().score().DebugString(),
              game.score().DebugString());
  }
}

TEST_F(FormatsTest, ALastLineThatIsCutOffIsLeftOutAndReported) {
  const std::string game = JsonLine(played_.run, played_.games[0]);
  const std::string text =
      JsonLine(played_.run) + "\n" + game + "\n" + game.substr(0, 20);
  int reports = 0;
  const Results read =
      ParseResults("killed", text, {.on_cut_off = [&] { ++reports; }}).value();
  EXPECT_EQ(read.games.size(), 1);
  EXPECT_EQ(reports, 1);
}

// Gives every field a value, so that a new one is covered as soon as it exists.
void SetEveryField(google::protobuf::Message& message) {
  using Field = google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const Field* const field = message.GetDescriptor()->field(i);
    if (field->cpp_type() == Field::CPPTYPE_MESSAGE) {
      SetEveryField(field->is_repeated()
                        ? *access.AddMessage(&message, field)
                        : *access.MutableMessage(&message, field));
      continue;
    }
    const char* value = field->cpp_type() == Field::CPPTYPE_BOOL ? "1" : "2";
    if (field->cpp_type() == Field::CPPTYPE_STRING) value = "'UD'";
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFieldValueFromString(
        value, field, &message));
  }
}

TEST(StoredFormatsTest, EveryFieldOfASoloGameComesBack) {
  v1::Run run = ReadResultFile(SNAKEPIT_TEST_DATA "/results-v1.jsonl")->run;
  v1::GameResult game;
  SetEveryField(game);
  const std::string text =
      JsonLine(run) + "\n" +
      JsonLine(run, game, {.moves = true, .apple_steps = true});
  EXPECT_EQ(ParseResults("", text, {.apple_steps = true})
                .value()
                .games[0]
                .DebugString(),
            game.DebugString());
}

TEST(StoredFormatsTest, EveryFieldOfABattleComesBack) {
  v1::BattleRun run;
  SetEveryField(run);
  run.mutable_rules()->set_seats(1);
  v1::BattleResult game;
  SetEveryField(game);
  game.mutable_seats(0)->set_bot(0);
  const std::string text =
      JsonLine(run) + "\n" + JsonLine(game, /*with_moves=*/true);
  const BattleResults read = ParseBattleResults("", text).value();
  EXPECT_EQ(read.games[0].DebugString(), game.DebugString());
  EXPECT_EQ(JsonLine(read.run), JsonLine(run));
}

TEST(StoredFormatsTest, FilesOfTheFirstVersionOpenAsWhatTheyAre) {
  const std::string results = SNAKEPIT_TEST_DATA "/results-v1.jsonl";
  const std::string replay = SNAKEPIT_TEST_DATA "/replay-v1.json";
  EXPECT_FALSE(ReadResultFile(results).value().games.empty());
  EXPECT_FALSE(ReadReplayFile(replay).value().moves.moves().empty());
  EXPECT_TRUE(absl::IsInvalidArgument(ReadResultFile(replay).status()));
  EXPECT_TRUE(absl::IsInvalidArgument(ReadReplayFile(results).status()));
}

}  // namespace
}  // namespace snakepit::client
