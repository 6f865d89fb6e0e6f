// Reads result files and replays. tests/data/cases holds files that this and
// the Python package must judge alike.

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_fields.h"
#include "client/cpp/formats/result_lines.h"
#include "server/base/status_macros.h"
#include "snakepit/board.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

v1::BotSpec ReadBot(const Fields& fields) {
  v1::BotSpec bot;
  bot.set_name(fields.Text("name"));
  bot.set_revision(fields.Number<uint32_t>("revision"));
  return bot;
}

void ReadStart(const Fields& fields, v1::Position& start) {
  fields.ReadSnakes("snakes", start);
  if (fields.Has("apples")) fields.ReadCells("apples", start.mutable_apples());
}

v1::Rules ReadRules(const Fields& fields) {
  v1::Rules rules;
  rules.set_width(fields.Number<uint32_t>("width"));
  rules.set_height(fields.Number<uint32_t>("height"));
  fields.ReadCells("walls", rules.mutable_walls());
  rules.set_random_walls(fields.Number<uint32_t>("random_walls"));
  rules.set_apple_count(fields.Number<uint32_t>("apple_count"));
  if (fields.Has("rival"))
    *rules.mutable_rival() = ReadBot(fields.Object("rival"));
  rules.set_starve_steps(fields.Number("starve_steps"));
  if (fields.Has("max_steps")) rules.set_max_steps(fields.Number("max_steps"));
  if (fields.Has("start")) {
    rules.mutable_start()->set_width(rules.width());
    rules.mutable_start()->set_height(rules.height());
    ReadStart(fields.Object("start"), *rules.mutable_start());
  }
  return rules;
}

v1::Run ReadRun(const Fields& fields) {
  fields.CheckHeader("run", kSoloKind, kFormatVersion);
  v1::Run run;
  run.set_rules_version(fields.Number<uint32_t>("rules_version"));
  *run.mutable_rules() = ReadRules(fields.Object("rules"));
  *run.mutable_bot() = ReadBot(fields.Object("bot"));
  const std::string kind =
      fields.Has("seed_kind") ? fields.Word("seed_kind") : "given";
  if (kind != "given" && kind != "hidden")
    fields.Fail(absl::StrCat(Quoted(kind), " is not a kind of seed"));
  run.set_seed_kind(kind == "hidden" ? v1::SEED_KIND_HIDDEN
                                     : v1::SEED_KIND_GIVEN);
  run.set_planned_games(fields.Number("planned_games"));
  if (fields.Has("server_version"))
    run.set_server_version(fields.Text("server_version"));
  if (fields.Has("name")) run.set_name(fields.Text("name"));
  return run;
}

// `lowest` is the first outcome that the file may have.
v1::Outcome ReadOutcome(const Fields& fields, v1::Outcome lowest) {
  static const auto kNames = [] {
    std::array<std::string, v1::Outcome_ARRAYSIZE> names;
    for (size_t i = 0; i < names.size(); ++i)
      names[i] = OutcomeName(static_cast<v1::Outcome>(i));
    return names;
  }();
  const auto* const found =
      std::find(kNames.begin() + lowest, kNames.end(), fields.Word("outcome"));
  if (found != kNames.end())
    return static_cast<v1::Outcome>(found - kNames.begin());
  fields.Fail(
      absl::StrCat(Quoted(fields.Text("outcome")), " is not an outcome"));
  return v1::OUTCOME_UNSPECIFIED;
}

void ReadScore(const Fields& fields, v1::Outcome lowest, v1::Score& score) {
  score.set_outcome(ReadOutcome(fields, lowest));
  score.set_steps(fields.Number("steps"));
  score.set_apples(fields.Number("apples"));
  score.set_direction_changes(fields.Number("direction_changes"));
}

void ReadMoves(const Fields& fields, v1::MoveChunk& moves) {
  moves.set_moves(fields.Moves("moves"));
  if (fields.Has("rival_moves"))
    moves.set_rival_moves(fields.Moves("rival_moves"));
}

// Replaces all of `game`, but keeps its memory for the next.
void ReadGame(const Fields& fields, uint64_t place, v1::GameResult& game) {
  v1::Score* const score = game.release_score();
  game.Clear();
  game.set_allocated_score(score);
  game.set_index(fields.Has("index") ? fields.Number("index") : place);
  game.set_seed(fields.Seed());
  ReadScore(fields, v1::OUTCOME_FILLED, *game.mutable_score());
  if (fields.Has("counters")) {
    const Fields counters = fields.Object("counters");
    for (const Fields::Member& member : counters.members()) {
      v1::Counter* const counter = game.add_counters();
      counter->set_name(member.key.data(), member.key.size());
      counter->set_value(counters.Number(member.key));
    }
  }
  if (fields.Has("error")) game.set_error(fields.Text("error"));
  if (fields.Has("apple_steps"))
    fields.ReadNumbers("apple_steps", game.mutable_apple_steps());
  if (fields.Has("walls")) fields.ReadCells("walls", game.mutable_walls());
  if (fields.Has("moves")) ReadMoves(fields, *game.mutable_moves());
}

// Takes a result file's text in pieces of any length.
class ResultScanner {
 public:
  ResultScanner(const std::string& name, const ResultHandlers& handlers,
                const ReadResultsOptions& options)
      : name_(name),
        handlers_(handlers),
        keeps_apple_steps_(options.apple_steps),
        lines_(
            name, [this](const Fields& line) { return TakeLine(line); },
            options.on_cut_off) {}

  absl::Status Feed(absl::string_view text) { return lines_.Feed(text); }

  absl::Status Finish() {
    RETURN_IF_ERROR(lines_.Finish());
    if (has_games_) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(name_), " holds no games"));
  }

 private:
  absl::Status TakeLine(const Fields& line) {
    if (!ReadLine(line) || !line.ok()) return absl::OkStatus();
    has_games_ = true;
    if (games_of_run_++ == 0) {
      RETURN_IF_ERROR(handlers_.on_run(run_));
    }
    if (!keeps_apple_steps_) game_.clear_apple_steps();
    return handlers_.on_game(game_);
  }

  // Returns whether the line is a game.
  bool ReadLine(const Fields& fields) {
    const std::string type = fields.Word("type");
    if (type == "failure") return false;
    if (type == "run" || !run_.has_rules()) {
      run_ = ReadRun(fields);
      games_of_run_ = 0;
      // That is what a mistaken >> leaves, and neither run may pass for both.
      if (!bots_.emplace(run_.bot().name(), run_.name()).second) {
        fields.Fail(absl::StrCat("a second run of ", Quoted(run_.bot().name()),
                                 " begins"));
      }
    } else if (type == "game") {
      ReadGame(fields, games_of_run_, game_);
      return true;
    } else if (type != "summary") {
      fields.Fail(
          absl::StrCat(Quoted(fields.Text("type")), " is not a type of line"));
    }
    return false;
  }

  const std::string& name_;
  const ResultHandlers& handlers_;
  const bool keeps_apple_steps_;
  ResultLines lines_;
  std::set<std::pair<std::string, std::string>> bots_;
  v1::Run run_;
  v1::GameResult game_;
  uint64_t games_of_run_ = 0;
  bool has_games_ = false;
};

ResultHandlers CollectInto(std::vector<Results>& runs) {
  return {.on_run =
              [&runs](const v1::Run& run) {
                runs.push_back({run, {}});
                return absl::OkStatus();
              },
          .on_game =
              [&runs](const v1::GameResult& game) {
                runs.back().games.push_back(game);
                return absl::OkStatus();
              }};
}

absl::StatusOr<Results> OnlyRun(const std::string& name,
                                std::vector<Results> runs) {
  if (runs.size() == 1) return std::move(runs.front());
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " holds a second run, but must hold one"));
}

}  // namespace

absl::Status ScanResultFile(const std::string& path,
                            const ResultHandlers& handlers,
                            const ReadResultsOptions& options) {
  ResultScanner scanner(path, handlers, options);
  RETURN_IF_ERROR(ReadTextPieces(
      path, kMaxStoredBytes,
      [&](absl::string_view piece) { return scanner.Feed(piece); }));
  return scanner.Finish();
}

absl::StatusOr<Results> ReadResultFile(const std::string& path,
                                       const ReadResultsOptions& options) {
  std::vector<Results> runs;
  RETURN_IF_ERROR(ScanResultFile(path, CollectInto(runs), options));
  return OnlyRun(path, std::move(runs));
}

absl::StatusOr<std::vector<Results>> ParseRuns(
    const std::string& name, const std::string& text,
    const ReadResultsOptions& options) {
  std::vector<Results> runs;
  const ResultHandlers handlers = CollectInto(runs);
  ResultScanner scanner(name, handlers, options);
  RETURN_IF_ERROR(scanner.Feed(text));
  RETURN_IF_ERROR(scanner.Finish());
  return runs;
}

absl::StatusOr<Results> ParseResults(const std::string& name,
                                     const std::string& text,
                                     const ReadResultsOptions& options) {
  ASSIGN_OR_RETURN(auto runs, ParseRuns(name, text, options));
  return OnlyRun(name, std::move(runs));
}

absl::StatusOr<Replay> ReadReplayFile(const std::string& path) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseReplay(path, text);
}

absl::StatusOr<Replay> ParseReplay(const std::string& name,
                                   const std::string& text) {
  JsonParser parser;
  std::string fault;
  const Fields fields = Fields::OfFile(parser, text, fault);
  fields.CheckHeader("replay", kSoloKind, kFormatVersion);
  Replay replay;
  replay.header.set_rules_version(fields.Number<uint32_t>("rules_version"));
  *replay.header.mutable_rules() = ReadRules(fields.Object("rules"));
  if (fields.Has("bot")) replay.bot = ReadBot(fields.Object("bot"));
  replay.header.set_seed(fields.Seed());
  ReadScore(fields, v1::OUTCOME_IN_PROGRESS, *replay.header.mutable_score());
  ReadMoves(fields, replay.moves);
  if (fault.empty()) return replay;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " is not a whole replay: ", fault));
}

absl::StatusOr<v1::Position> ParseStart(const std::string& text) {
  JsonParser parser;
  std::string fault;
  v1::Position start;
  ReadStart(Fields::OfFile(parser, text, fault), start);
  if (fault.empty()) return start;
  return absl::InvalidArgumentError(fault);
}

}  // namespace snakepit::client
