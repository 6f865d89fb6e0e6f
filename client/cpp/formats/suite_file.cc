// Reads and writes the files of a test suite, as battle_formats.h declares.

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"
#include "client/cpp/formats/stored_value.h"
#include "snakepit/battle_formats.h"

namespace snakepit::client {
namespace {

constexpr uint64_t kTestVersion = 1;

v1::Direction ReadGoodMove(const StoredValue& word) {
  v1::Direction move = v1::DIRECTION_UNSPECIFIED;
  v1::Direction_Parse("DIRECTION_" + absl::AsciiStrToUpper(word.Word()), &move);
  if (move == v1::DIRECTION_UNSPECIFIED)
    word.FailNot("up, down, left or right");
  return move;
}

}  // namespace

std::string DirectionName(v1::Direction direction) {
  if (direction == v1::DIRECTION_UNSPECIFIED) return "";
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::Direction_Name(direction), "DIRECTION_"));
}

absl::StatusOr<PositionTest> ParseTest(const std::string& name,
                                       const std::string& text) {
  PositionTest test;
  ASSIGN_OR_RETURN(test.rules, ParseMoveRequest(name, text));
  StoredJson json;
  const StoredValue request = json.Parse(text);
  const StoredValue ours = request["snakepit"];
  if (!ours.exists())
    request.Fail(R"(it lacks "snakepit": {"version": 1, "good": [...]})");
  if (const uint64_t version = ours["version"].Number();
      version != kTestVersion) {
    ours.Fail(absl::StrCat("its version is ", version,
                           ", but this release reads only ", kTestVersion));
  }
  const StoredValue good = ours["good"];
  for (const StoredValue& word : good.Items())
    test.good.push_back(ReadGoodMove(word));
  if (test.good.empty()) good.Fail(good.Name() + " has no move");
  if (json.fault().empty()) return test;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " is not a test: ", json.fault()));
}

std::string TestJson(const MoveRequest& request,
                     const std::vector<v1::Direction>& good) {
  std::string text = JsonLine(request);
  text.pop_back();
  const auto add_word = [](std::string* words, v1::Direction move) {
    absl::StrAppend(words, "\"", DirectionName(move), "\"");
  };
  return absl::StrCat(text, ",\n", R"("snakepit":{"version":)", kTestVersion,
                      R"(,"good":[)", absl::StrJoin(good, ",", add_word),
                      "]}}\n");
}

}  // namespace snakepit::client
