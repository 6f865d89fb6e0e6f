// Reads result files and replays.

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_fields.h"
#include "server/base/status_macros.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

using nlohmann::json;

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
    fields.CheckHeader("run", kSoloKind, kFormatVersion);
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
  RETURN_IF_ERROR(ReadResultLines(
      name, text,
      [&](const Fields& line) {
        ReadResultLine(line, options.apple_steps, results);
      },
      options.on_cut_off));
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
  fields.CheckHeader("replay", kSoloKind, kFormatVersion);
  Replay replay;
  replay.header.set_rules_version(fields.Number<uint32_t>("rules_version"));
  *replay.header.mutable_rules() = ReadRules(fields.Object("rules"));
  if (fields.Has("bot")) replay.bot = ReadBot(fields.Object("bot"));
  replay.header.set_seed(fields.Seed());
  *replay.header.mutable_score() = ReadScore(fields);
  replay.moves.set_moves(fields.Moves("moves"));
  if (fields.Has("rival_moves"))
    replay.moves.set_rival_moves(fields.Moves("rival_moves"));
  if (fault.empty()) return replay;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(path), " is not a whole replay: ", fault));
}

}  // namespace snakepit::client
