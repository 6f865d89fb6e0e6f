// Writes the result files, replays and tables of battles.

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_fields.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_formats.h"

namespace snakepit::client {
namespace {

// Returns the list of what `value` gives for each item.
template <typename Items, typename Value>
Json ListOf(const Items& items, Value value) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(std::invoke(value, item));
  return list;
}

Json BotJson(const v1::BattleBot& bot) {
  const Json looks = {{"color", bot.looks().color()},
                      {"head", bot.looks().head()},
                      {"tail", bot.looks().tail()}};
  return {{"name", bot.spec().name()},
          {"revision", bot.spec().revision()},
          {"custom", bot.is_custom()},
          {"looks", bot.has_looks() ? looks : Json()}};
}

Json StartJson(const v1::BattlePosition& start) {
  const auto snake_json = [](const v1::BattleSnake& snake) -> Json {
    return {{"body", ToJson(snake.body())}, {"health", snake.health()}};
  };
  return {{"turn", start.turn()},
          {"snakes", ListOf(start.snakes(), snake_json)},
          {"food", ToJson(start.food())},
          {"hazards", ToJson(start.hazards())}};
}

Json RulesJson(const v1::BattleRules& rules) {
  return {
      {"mode", ModeName(rules.mode())},
      {"width", rules.width()},
      {"height", rules.height()},
      {"seats", rules.seats()},
      {"minimum_food", rules.minimum_food()},
      {"food_chance", rules.food_chance()},
      {"hazard_damage", rules.hazard_damage()},
      {"shrink_interval", rules.shrink_interval()},
      {"max_turns", rules.has_max_turns() ? Json(rules.max_turns()) : Json()},
      {"start", rules.has_start() ? StartJson(rules.start()) : Json()}};
}

// These two take the message of a seat, or of a bot's summary.
template <typename Holder>
Json LatencyJson(const Holder& holder) {
  if (!holder.has_latency()) return nullptr;
  return {{"moves", holder.latency().moves()},
          {"total_micros", holder.latency().total_micros()},
          {"max_micros", holder.latency().max_micros()}};
}

template <typename Holder>
Json MissedMovesJson(const Holder& holder) {
  if (!holder.has_missed_moves()) return nullptr;
  return {{"late", holder.missed_moves().late()},
          {"failed", holder.missed_moves().failed()},
          {"error", holder.missed_moves().error()}};
}

Json CauseJson(const v1::SeatResult& seat) {
  if (seat.cause() == v1::DEATH_CAUSE_UNSPECIFIED) return nullptr;
  return CauseName(seat.cause());
}

Json BotSummaryJson(const v1::BattleBotSummary& bot) {
  Json deaths = Json::object();
  for (const v1::DeathCount& count : bot.deaths())
    deaths[CauseName(count.cause())] = count.games();
  return {{"wins", bot.wins()},
          {"draws", bot.draws()},
          {"losses", bot.losses()},
          {"elo", bot.has_elo() ? Json(bot.elo()) : Json()},
          {"elo_interval",
           bot.has_elo_interval() ? ToJson(bot.elo_interval()) : Json()},
          {"verdict", WordJson(v1::Verdict_Name(bot.verdict()), "VERDICT_")},
          {"deaths", deaths},
          {"length", ToJson(bot.length())},
          {"latency", LatencyJson(bot)},
          {"missed_moves", MissedMovesJson(bot)}};
}

Json PairJson(const v1::HeadToHead& pair) {
  return {{"first", pair.first()},
          {"second", pair.second()},
          {"first_ahead", pair.first_ahead()},
          {"tied", pair.tied()},
          {"second_ahead", pair.second_ahead()}};
}

Json SprtJson(const v1::SprtState& sprt) {
  return {{"llr", sprt.llr()},
          {"lower_bound", sprt.lower_bound()},
          {"upper_bound", sprt.upper_bound()},
          {"decision",
           WordJson(v1::SprtDecision_Name(sprt.decision()), "SPRT_DECISION_")}};
}

std::string LatencyCells(const v1::Latency& latency) {
  if (latency.moves() == 0) return ",";
  return absl::StrCat(latency.total_micros() / latency.moves(), ",",
                      latency.max_micros());
}

}  // namespace

std::string JsonLine(const v1::BattleRun& run) {
  const Json sprt = {{"elo0", run.sprt().elo0()}, {"elo1", run.sprt().elo1()}};
  return Dump({{"type", "run"},
               {"kind", kBattleKind},
               {"format_version", kBattleFormatVersion},
               {"rules_version", run.rules_version()},
               {"rules", RulesJson(run.rules())},
               {"bots", ListOf(run.bots(), BotJson)},
               {"seed_kind",
                run.seed_kind() == v1::SEED_KIND_HIDDEN ? "hidden" : "given"},
               {"planned_games", run.planned_games()},
               {"games_per_seed", run.games_per_seed()},
               {"sprt", run.has_sprt() ? sprt : Json()},
               {"server_version", run.server_version()}});
}

std::string JsonLine(const v1::BattleResult& game, bool with_moves) {
  using Seat = v1::SeatResult;
  Json line;
  line["type"] = "game";
  line["index"] = game.index();
  line["seed"] = absl::StrCat(game.seed());
  line["turns"] = game.turns();
  line["seats"] = ListOf(game.seats(), &Seat::bot);
  line["places"] = ListOf(game.seats(), &Seat::place);
  line["causes"] = ListOf(game.seats(), CauseJson);
  line["lengths"] = ListOf(game.seats(), &Seat::length);
  line["latencies"] = ListOf(game.seats(), LatencyJson<Seat>);
  line["missed_moves"] = ListOf(game.seats(), MissedMovesJson<Seat>);
  if (with_moves) line["moves"] = ListOf(game.seats(), &Seat::moves);
  return Dump(line);
}

std::string JsonLine(const v1::BattleSummary& summary) {
  return Dump(
      {{"type", "summary"},
       {"games", summary.games()},
       {"partial", summary.partial()},
       {"turns", ToJson(summary.turns())},
       {"total_turns", summary.total_turns()},
       {"bots", ListOf(summary.bots(), BotSummaryJson)},
       {"pairs", ListOf(summary.pairs(), PairJson)},
       {"sprt", summary.has_sprt() ? SprtJson(summary.sprt()) : Json()}});
}

std::string JsonLine(const v1::BattleReplay& replay) {
  using Seat = v1::BattleReplaySeat;
  const auto bot_json = [](const Seat& seat) { return BotJson(seat.bot()); };
  return Dump({{"type", "replay"},
               {"kind", kBattleKind},
               {"format_version", kBattleFormatVersion},
               {"rules_version", replay.rules_version()},
               {"rules", RulesJson(replay.rules())},
               {"seed", absl::StrCat(replay.seed())},
               {"bots", ListOf(replay.seats(), bot_json)},
               {"places", ListOf(replay.seats(), &Seat::place)},
               {"missed_moves", ListOf(replay.seats(), MissedMovesJson<Seat>)},
               {"moves", ListOf(replay.seats(), &Seat::moves)}});
}

absl::Status WriteResultFile(const std::string& path,
                             const BattleResults& results,
                             const v1::BattleSummary& summary,
                             bool with_moves) {
  std::string text = JsonLine(results.run) + "\n";
  for (const v1::BattleResult& game : results.games)
    absl::StrAppend(&text, JsonLine(game, with_moves), "\n");
  absl::StrAppend(&text, JsonLine(summary), "\n");
  return WriteFile(path, text);
}

absl::Status WriteReplayFile(const std::string& path,
                             const v1::BattleReplay& replay) {
  return WriteFile(path, JsonLine(replay) + "\n");
}

std::string BattleCsvHeader(bool with_moves) {
  return absl::StrCat(
      "index,seed,turns,seat,bot,name,place,cause,length,mean_latency_micros,"
      "max_latency_micros,late_moves,failed_moves,error",
      with_moves ? ",moves" : "");
}

std::string CsvLines(const v1::BattleRun& run, const v1::BattleResult& game,
                     bool with_moves) {
  std::string lines;
  for (int i = 0; i < game.seats_size(); ++i) {
    const v1::SeatResult& seat = game.seats(i);
    const v1::MissedMoves& missed = seat.missed_moves();
    absl::StrAppend(&lines, i == 0 ? "" : "\n", game.index(), ",", game.seed(),
                    ",", game.turns(), ",", i, ",", seat.bot(), ",",
                    TextCell(run.bots(seat.bot()).spec().name()), ",",
                    seat.place(), ",", CauseName(seat.cause()), ",",
                    seat.length(), ",", LatencyCells(seat.latency()), ",",
                    missed.late(), ",", missed.failed(), ",",
                    TextCell(missed.error()));
    if (with_moves) absl::StrAppend(&lines, ",", seat.moves());
  }
  return lines;
}

}  // namespace snakepit::client
