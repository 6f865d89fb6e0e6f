// Writes result files, replays and tables of games.

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/board.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

using client::ToJson;

Json ToJson(const v1::BotSpec& bot) {
  return {{"name", bot.name()}, {"revision", bot.revision()}};
}

Json ToJson(const v1::Position& start) {
  Json snakes = Json::array();
  for (const v1::Snake& snake : start.snakes())
    snakes.push_back(ToJson(snake.body()));
  return {{"snakes", snakes}, {"apples", ToJson(start.apples())}};
}

Json ToJson(const v1::Rules& rules) {
  return {
      {"width", rules.width()},
      {"height", rules.height()},
      {"walls", ToJson(rules.walls())},
      {"random_walls", rules.random_walls()},
      {"apple_count", rules.apple_count()},
      {"rival", rules.has_rival() ? ToJson(rules.rival()) : Json()},
      {"starve_steps", rules.starve_steps()},
      {"max_steps", rules.has_max_steps() ? Json(rules.max_steps()) : Json()},
      {"start", rules.has_start() ? ToJson(rules.start()) : Json()}};
}

void AddSeedAndScore(uint64_t seed, const v1::Score& score, Json& line) {
  // As text, since many readers would round a number above 2^53.
  line["seed"] = absl::StrCat(seed);
  line["outcome"] = OutcomeName(score.outcome());
  line["steps"] = score.steps();
  line["apples"] = score.apples();
  line["direction_changes"] = score.direction_changes();
}

void AddMoves(const v1::Rules& rules, const v1::MoveChunk& moves, Json& line) {
  line["moves"] = moves.moves();
  if (rules.has_rival()) line["rival_moves"] = moves.rival_moves();
}

}  // namespace

std::string JsonLine(const v1::Run& run) {
  return Dump({{"type", "run"},
               {"format_version", kFormatVersion},
               {"rules_version", run.rules_version()},
               {"rules", ToJson(run.rules())},
               {"bot", ToJson(run.bot())},
               {"seed_kind",
                run.seed_kind() == v1::SEED_KIND_HIDDEN ? "hidden" : "given"},
               {"planned_games", run.planned_games()},
               {"server_version", run.server_version()}});
}

std::string JsonLine(const v1::Run& run, const v1::GameResult& game,
                     GameDetail detail) {
  Json line;
  line["type"] = "game";
  line["index"] = game.index();
  AddSeedAndScore(game.seed(), game.score(), line);
  Json& counters = line["counters"] = Json::object();
  for (const v1::Counter& counter : game.counters())
    counters[counter.name()] = counter.value();
  if (!game.error().empty()) line["error"] = game.error();
  if (detail.apple_steps) {
    line["apple_steps"] =
        Json::array_t(game.apple_steps().begin(), game.apple_steps().end());
  }
  if (detail.moves) {
    if (run.rules().random_walls() > 0) line["walls"] = ToJson(game.walls());
    AddMoves(run.rules(), game.moves(), line);
  }
  return Dump(line);
}

std::string JsonLine(const v1::Summary& summary) {
  Json outcomes = Json::object();
  for (const v1::OutcomeCount& count : summary.outcomes()) {
    outcomes[OutcomeName(count.outcome())] = count.games();
  }
  Json counters = Json::object();
  for (const v1::CounterSummary& counter : summary.counters()) {
    counters[counter.name()] = ToJson(counter.values());
  }
  const bool has_rate = summary.has_fill_rate();
  return Dump({{"type", "summary"},
               {"games", summary.games()},
               {"partial", summary.partial()},
               {"outcomes", outcomes},
               {"fill_rate", has_rate ? Json(summary.fill_rate()) : Json()},
               {"fill_rate_interval",
                has_rate ? ToJson(summary.fill_rate_interval()) : Json()},
               {"apples", ToJson(summary.apples())},
               {"filled_steps", ToJson(summary.filled_steps())},
               {"direction_changes", ToJson(summary.direction_changes())},
               {"total_steps", summary.total_steps()},
               {"counters", counters}});
}

std::string JsonLine(const Replay& replay) {
  const v1::ReplayHeader& header = replay.header;
  Json line = {{"type", "replay"},
               {"format_version", kFormatVersion},
               {"rules_version", header.rules_version()},
               {"rules", ToJson(header.rules())}};
  if (!replay.bot.name().empty()) line["bot"] = ToJson(replay.bot);
  AddSeedAndScore(header.seed(), header.score(), line);
  AddMoves(header.rules(), replay.moves, line);
  return Dump(line);
}

absl::Status WriteResultFile(const std::string& path, const Results& results,
                             const v1::Summary& summary, GameDetail detail) {
  std::string text = JsonLine(results.run) + "\n";
  for (const v1::GameResult& game : results.games)
    absl::StrAppend(&text, JsonLine(results.run, game, detail), "\n");
  absl::StrAppend(&text, JsonLine(summary), "\n");
  return WriteFile(path, text);
}

absl::Status WriteReplayFile(const std::string& path, const Replay& replay) {
  return WriteFile(path, JsonLine(replay) + "\n");
}

std::string CsvHeader(const v1::Run& run, GameDetail detail) {
  return absl::StrCat(
      "index,seed,outcome,steps,apples,direction_changes",
      detail.apple_steps ? ",apple_steps" : "", detail.moves ? ",moves" : "",
      detail.moves && run.rules().has_rival() ? ",rival_moves" : "");
}

// No cell holds a user's text, so none needs quoting.
std::string CsvLine(const v1::Run& run, const v1::GameResult& game,
                    GameDetail detail) {
  const v1::Score& score = game.score();
  std::string line = absl::StrCat(
      game.index(), ",", game.seed(), ",", OutcomeName(score.outcome()), ",",
      score.steps(), ",", score.apples(), ",", score.direction_changes());
  if (detail.apple_steps)
    absl::StrAppend(&line, ",", absl::StrJoin(game.apple_steps(), " "));
  if (detail.moves) {
    absl::StrAppend(&line, ",", game.moves().moves());
    if (run.rules().has_rival())
      absl::StrAppend(&line, ",", game.moves().rival_moves());
  }
  return line;
}

}  // namespace snakepit::client
