// Reads result files and replays.

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "server/base/status_macros.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

using nlohmann::json;
using Points = google::protobuf::RepeatedPtrField<v1::Point>;

// Reads the keys of one object. After a fault it gives empty values, and
// `fault` keeps the first, so that callers need not check each read.
class Fields {
 public:
  Fields(const json& object, std::string& fault)
      : object_(object), fault_(fault) {}

  void Fail(const std::string& what) const {
    if (fault_.empty()) fault_ = what;
  }

  bool Has(const char* key) const { return !At(key).is_null(); }
  Fields Object(const char* key) const {
    return {Expect(key, At(key).is_object(), "an object"), fault_};
  }

  template <typename Integer = uint64_t>
  Integer Number(const char* key) const {
    const bool fits =
        At(key).is_number_unsigned() &&
        At(key).get<uint64_t>() <= std::numeric_limits<Integer>::max();
    Expect(key, fits, "a whole number in range");
    return fits ? At(key).get<Integer>() : 0;
  }

  std::string Text(const char* key) const {
    return Expect(key, At(key).is_string(), "a string").is_string()
               ? At(key).get<std::string>()
               : "";
  }

  std::string Word(const char* key) const {
    return absl::AsciiStrToLower(absl::StripAsciiWhitespace(Text(key)));
  }

  uint64_t Seed() const {
    uint64_t seed = 0;
    if (At("seed").is_number()) return Number("seed");
    Expect("seed", absl::SimpleAtoi(Text("seed"), &seed),
           "a whole number in range");
    return seed;
  }

  const json& List(const char* key) const {
    return Expect(key, At(key).is_array(), "a list");
  }

  void ReadCells(const json& list, Points* points) const {
    const auto is_coordinate = [](const json& value) {
      return value.is_number_unsigned() && value < 1 << 30;
    };
    for (const json& cell : list) {
      if (!cell.is_array() || cell.size() != 2 || !is_coordinate(cell[0]) ||
          !is_coordinate(cell[1])) {
        Fail("a cell is not [x, y]");
        return;
      }
      v1::Point* const point = points->Add();
      point->set_x(cell[0]);
      point->set_y(cell[1]);
    }
  }

 private:
  static const json& Null() {
    static const json kNull;
    return kNull;
  }

  const json& At(const char* key) const {
    const auto found = object_.find(key);
    return found == object_.end() ? Null() : *found;
  }

  const json& Expect(const char* key, bool holds, const char* kind) const {
    if (holds) return At(key);
    Fail(absl::StrCat(
        "\"", key,
        Has(key) ? absl::StrCat("\" is not ", kind) : "\" is missing"));
    return Null();
  }

  const json& object_;
  std::string& fault_;
};

void CheckHeader(const Fields& fields, const std::string& type) {
  if (fields.Word("type") != type) {
    fields.Fail(absl::StrCat("its type is ", Quoted(fields.Word("type")),
                             ", not \"", type, "\""));
  }
  if (const uint64_t version = fields.Number("format_version");
      version != kFormatVersion) {
    fields.Fail(absl::StrCat("its format_version is ", version,
                             ", but this release reads only ", kFormatVersion));
  }
}

v1::BotSpec ReadBot(const Fields& fields) {
  v1::BotSpec bot;
  bot.set_name(fields.Text("name"));
  bot.set_revision(fields.Number<uint32_t>("revision"));
  return bot;
}

v1::Rules ReadRules(const Fields& fields) {
  v1::Rules rules;
  rules.set_width(fields.Number<uint32_t>("width"));
  rules.set_height(fields.Number<uint32_t>("height"));
  fields.ReadCells(fields.List("walls"), rules.mutable_walls());
  rules.set_random_walls(fields.Number<uint32_t>("random_walls"));
  rules.set_apple_count(fields.Number<uint32_t>("apple_count"));
  if (fields.Has("rival"))
    *rules.mutable_rival() = ReadBot(fields.Object("rival"));
  rules.set_starve_steps(fields.Number("starve_steps"));
  if (fields.Has("max_steps")) rules.set_max_steps(fields.Number("max_steps"));
  if (fields.Has("start")) {
    const Fields start = fields.Object("start");
    v1::Position& position = *rules.mutable_start();
    position.set_width(rules.width());
    position.set_height(rules.height());
    for (const json& body : start.List("snakes"))
      start.ReadCells(body, position.add_snakes()->mutable_body());
    start.ReadCells(start.List("apples"), position.mutable_apples());
  }
  return rules;
}

v1::Score ReadScore(const Fields& fields) {
  v1::Score score;
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  if (!v1::Outcome_Parse(
          "OUTCOME_" + absl::AsciiStrToUpper(fields.Word("outcome")),
          &outcome)) {
    fields.Fail(
        absl::StrCat(Quoted(fields.Text("outcome")), " is not an outcome"));
  }
  score.set_outcome(outcome);
  score.set_steps(fields.Number("steps"));
  score.set_apples(fields.Number("apples"));
  score.set_direction_changes(fields.Number("direction_changes"));
  return score;
}

// Without white space, so that a move's place in it is its step.
std::string ReadMoves(const Fields& fields, const char* key) {
  std::string moves = absl::AsciiStrToUpper(fields.Text(key));
  std::erase_if(moves, [](char letter) { return absl::ascii_isspace(letter); });
  if (const size_t bad = moves.find_first_not_of("URDL");
      bad != std::string::npos) {
    fields.Fail(absl::StrCat("move ", bad + 1, " of \"", key, "\" is ",
                             Quoted(moves.substr(bad, 1)),
                             ", not U, R, D or L"));
  }
  return moves;
}

void ReadAppleSteps(const Fields& fields, v1::GameResult& game) {
  for (const json& step : fields.List("apple_steps")) {
    if (!step.is_number_unsigned()) {
      fields.Fail("\"apple_steps\" is not a list of whole numbers");
      return;
    }
    game.add_apple_steps(step.get<uint64_t>());
  }
}

void ReadResultLine(const Fields& fields, bool with_apple_steps,
                    Results& results) {
  if (!results.run.has_rules()) {
    CheckHeader(fields, "run");
    results.run.set_rules_version(fields.Number<uint32_t>("rules_version"));
    *results.run.mutable_rules() = ReadRules(fields.Object("rules"));
    *results.run.mutable_bot() = ReadBot(fields.Object("bot"));
    results.run.set_planned_games(fields.Number("planned_games"));
  } else if (fields.Word("type") == "run") {
    fields.Fail("a second run begins, but a file holds one");
  } else if (fields.Word("type") == "game") {
    v1::GameResult& game = results.games.emplace_back();
    game.set_seed(fields.Seed());
    *game.mutable_score() = ReadScore(fields);
    if (with_apple_steps && fields.Has("apple_steps"))
      ReadAppleSteps(fields, game);
  } else if (fields.Word("type") != "summary") {
    fields.Fail(
        absl::StrCat(Quoted(fields.Text("type")), " is not a type of line"));
  }
}

json ParseJson(absl::string_view text) {
  return json::parse(text.begin(), text.end(), nullptr,
                     /*allow_exceptions=*/false);
}

}  // namespace

absl::StatusOr<Results> ReadResultFile(const std::string& path,
                                       const ReadResultsOptions& options) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseResults(path, text, options);
}

absl::StatusOr<Results> ParseResults(const std::string& name,
                                     const std::string& text,
                                     const ReadResultsOptions& options) {
  Results results;
  size_t number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const json object = ParseJson(line);
    if (object.is_discarded() && results.run.has_rules() &&
        line.end() == text.data() + text.size()) {
      if (options.on_cut_off) options.on_cut_off();
      break;
    }
    std::string fault = object.is_object() ? "" : "it is not a JSON object";
    ReadResultLine(Fields(object, fault), options.apple_steps, results);
    if (!fault.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(name), " is not a whole result file: on line ",
                       number, ", ", fault));
    }
  }
  if (results.games.empty())
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(name), " holds no games"));
  return results;
}

absl::StatusOr<Replay> ReadReplayFile(const std::string& path) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  const json object = ParseJson(text);
  std::string fault =
      object.is_object() ? "" : "it is cut off, or is not one JSON object";
  const Fields fields(object, fault);
  CheckHeader(fields, "replay");
  Replay replay;
  replay.header.set_rules_version(fields.Number<uint32_t>("rules_version"));
  *replay.header.mutable_rules() = ReadRules(fields.Object("rules"));
  if (fields.Has("bot")) replay.bot = ReadBot(fields.Object("bot"));
  replay.header.set_seed(fields.Seed());
  *replay.header.mutable_score() = ReadScore(fields);
  replay.moves.set_moves(ReadMoves(fields, "moves"));
  if (fields.Has("rival_moves"))
    replay.moves.set_rival_moves(ReadMoves(fields, "rival_moves"));
  if (fault.empty()) return replay;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(path), " is not a whole replay: ", fault));
}

}  // namespace snakepit::client
