// Reads the result files and replays of battles.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_fields.h"
#include "client/cpp/formats/result_lines.h"
#include "server/base/status_macros.h"
#include "snakepit/battle_formats.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

v1::BattleBot ReadBattleBot(const Fields& fields) {
  v1::BattleBot bot;
  bot.mutable_spec()->set_name(fields.Text("name"));
  bot.mutable_spec()->set_revision(fields.Number<uint32_t>("revision"));
  bot.set_is_custom(fields.Boolean("custom"));
  if (fields.Has("looks")) {
    const Fields looks = fields.Nested("looks");
    bot.mutable_looks()->set_color(looks.Text("color"));
    bot.mutable_looks()->set_head(looks.Text("head"));
    bot.mutable_looks()->set_tail(looks.Text("tail"));
  }
  return bot;
}

void ReadBattleStart(const Fields& fields, v1::BattlePosition& start) {
  start.set_turn(fields.Number<uint32_t>("turn"));
  for (const Fields& item : fields.Objects("snakes")) {
    v1::BattleSnake* const snake = start.add_snakes();
    item.ReadCells("body", snake->mutable_body());
    snake->set_health(item.Number<uint32_t>("health"));
  }
  fields.ReadCells("food", start.mutable_food());
  fields.ReadCells("hazards", start.mutable_hazards());
}

v1::BattleRules ReadBattleRules(const Fields& fields) {
  v1::BattleRules rules;
  const std::optional<v1::BattleMode> mode = ModeNamed(fields.Word("mode"));
  if (!mode.has_value())
    fields.Fail(absl::StrCat(Quoted(fields.Text("mode")), " is not a mode"));
  rules.set_mode(mode.value_or(v1::BATTLE_MODE_UNSPECIFIED));
  rules.set_width(fields.Number<uint32_t>("width"));
  rules.set_height(fields.Number<uint32_t>("height"));
  rules.set_seats(fields.Number<uint32_t>("seats"));
  rules.set_minimum_food(fields.Number<uint32_t>("minimum_food"));
  rules.set_food_chance(fields.Number<uint32_t>("food_chance"));
  rules.set_hazard_damage(fields.Number<uint32_t>("hazard_damage"));
  rules.set_shrink_interval(fields.Number<uint32_t>("shrink_interval"));
  if (fields.Has("max_turns"))
    rules.set_max_turns(fields.Number<uint32_t>("max_turns"));
  if (fields.Has("start")) {
    rules.mutable_start()->set_width(rules.width());
    rules.mutable_start()->set_height(rules.height());
    ReadBattleStart(fields.Nested("start"), *rules.mutable_start());
  }
  return rules;
}

v1::DeathCause ReadCause(const Fields& seat) {
  if (!seat.Has("causes")) return v1::DEATH_CAUSE_UNSPECIFIED;
  for (int cause = 1; cause <= v1::DeathCause_MAX; ++cause) {
    if (CauseName(static_cast<v1::DeathCause>(cause)) == seat.Word("causes"))
      return static_cast<v1::DeathCause>(cause);
  }
  seat.Fail(
      absl::StrCat(Quoted(seat.Text("causes")), " is not a cause of death"));
  return v1::DEATH_CAUSE_UNSPECIFIED;
}

// Returns whether each of the lists that is there has one item for each seat.
bool HasItemForEachSeat(const Fields& fields, const v1::BattleRules& rules,
                        std::initializer_list<const char*> required,
                        std::initializer_list<const char*> optional) {
  const auto fits = [&](const char* key) {
    if (fields.List(key).size() == rules.seats()) return true;
    fields.FailAt(key, "does not have one item for each seat");
    return false;
  };
  return std::ranges::all_of(required, fits) &&
         std::ranges::all_of(optional, [&](const char* key) {
           return !fields.Has(key) || fits(key);
         });
}

template <typename Seats>
void ReadMissedMoves(const Fields& fields, Seats& seats) {
  if (!fields.Has("missed_moves")) return;
  int seat = -1;
  for (const Fields& item : fields.Objects("missed_moves")) {
    ++seat;
    if (item.is_null()) continue;
    v1::MissedMoves* const missed = seats[seat].mutable_missed_moves();
    missed->set_late(item.Number<uint32_t>("late"));
    missed->set_failed(item.Number<uint32_t>("failed"));
    missed->set_error(item.Text("error"));
  }
}

void ReadLatencies(const Fields& fields, v1::BattleResult& game) {
  if (!fields.Has("latencies")) return;
  int seat = -1;
  for (const Fields& item : fields.Objects("latencies")) {
    ++seat;
    if (item.is_null()) continue;
    v1::Latency* const latency = game.mutable_seats(seat)->mutable_latency();
    latency->set_moves(item.Number("moves"));
    latency->set_total_micros(item.Number("total_micros"));
    latency->set_max_micros(item.Number("max_micros"));
  }
}

v1::BattleResult ReadBattleGame(const Fields& fields,
                                const v1::BattleRun& run) {
  v1::BattleResult game;
  game.set_index(fields.Number("index"));
  game.set_seed(fields.Seed());
  game.set_turns(fields.Number<uint32_t>("turns"));
  if (!HasItemForEachSeat(fields, run.rules(),
                          {"seats", "places", "causes", "lengths"},
                          {"moves", "latencies", "missed_moves"})) {
    return game;
  }
  for (uint32_t i = 0; i < run.rules().seats(); ++i) {
    const Fields items = fields.Column(i);
    v1::SeatResult* const seat = game.add_seats();
    seat->set_bot(items.Number<uint32_t>("seats"));
    if (seat->bot() >= static_cast<uint32_t>(run.bots_size()))
      fields.FailAt("seats", "names a bot that the run does not have");
    seat->set_place(items.Number<uint32_t>("places"));
    seat->set_cause(ReadCause(items));
    seat->set_length(items.Number<uint32_t>("lengths"));
    if (fields.Has("moves")) seat->set_moves(items.Moves("moves"));
  }
  ReadLatencies(fields, game);
  ReadMissedMoves(fields, *game.mutable_seats());
  return game;
}

v1::BattleRun ReadBattleRun(const Fields& fields) {
  fields.CheckHeader("run", kBattleKind, kBattleFormatVersion);
  v1::BattleRun run;
  run.set_rules_version(fields.Number<uint32_t>("rules_version"));
  *run.mutable_rules() = ReadBattleRules(fields.Nested("rules"));
  for (const Fields& bot : fields.Objects("bots"))
    *run.add_bots() = ReadBattleBot(bot);
  run.set_seed_kind(fields.Word("seed_kind") == "hidden" ? v1::SEED_KIND_HIDDEN
                                                         : v1::SEED_KIND_GIVEN);
  run.set_planned_games(fields.Number("planned_games"));
  run.set_games_per_seed(fields.Number<uint32_t>("games_per_seed"));
  if (fields.Has("sprt")) {
    run.mutable_sprt()->set_elo0(fields.Nested("sprt").Decimal("elo0"));
    run.mutable_sprt()->set_elo1(fields.Nested("sprt").Decimal("elo1"));
  }
  run.set_server_version(fields.Text("server_version"));
  return run;
}

void ReadBattleLine(const Fields& fields, BattleResults& results) {
  if (!results.run.has_rules()) {
    results.run = ReadBattleRun(fields);
  } else if (fields.Word("type") == "run") {
    fields.Fail("a second run begins, but a file holds one");
  } else if (fields.Word("type") == "game") {
    results.games.push_back(ReadBattleGame(fields, results.run));
  } else if (fields.Word("type") != "summary" &&
             fields.Word("type") != "failure") {
    fields.Fail(
        absl::StrCat(Quoted(fields.Text("type")), " is not a type of line"));
  }
}

}  // namespace

bool HoldsBattles(const std::string& text) {
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(text);
  JsonParser parser;
  std::optional<JsonValue> header =
      parser.Parse(rest.substr(0, rest.find('\n')));
  // An editor may have spread a replay over many lines.
  if (!header.has_value()) header = parser.Parse(rest);
  std::string fault;
  return Fields(header, fault).Word("kind") == kBattleKind;
}

absl::StatusOr<BattleResults> ReadBattleResultFile(
    const std::string& path, const std::function<void()>& on_cut_off) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseBattleResults(path, text, on_cut_off);
}

absl::StatusOr<BattleResults> ParseBattleResults(
    const std::string& name, const std::string& text,
    const std::function<void()>& on_cut_off) {
  BattleResults results;
  RETURN_IF_ERROR(ReadResultLines(
      name, text, [&](const Fields& line) { ReadBattleLine(line, results); },
      on_cut_off));
  if (!results.games.empty()) return results;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " holds no games"));
}

absl::StatusOr<v1::BattleReplay> ReadBattleReplayFile(const std::string& path) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseBattleReplay(path, text);
}

absl::StatusOr<v1::BattleReplay> ParseBattleReplay(const std::string& name,
                                                   const std::string& text) {
  JsonParser parser;
  std::string fault;
  const Fields fields = Fields::OfFile(parser, text, fault);
  fields.CheckHeader("replay", kBattleKind, kBattleFormatVersion);
  v1::BattleReplay replay;
  replay.set_rules_version(fields.Number<uint32_t>("rules_version"));
  *replay.mutable_rules() = ReadBattleRules(fields.Nested("rules"));
  replay.set_seed(fields.Seed());
  if (HasItemForEachSeat(fields, replay.rules(), {"bots", "places", "moves"},
                         {"missed_moves"})) {
    for (const Fields& bot : fields.Objects("bots")) {
      const Fields column = fields.Column(replay.seats_size());
      v1::BattleReplaySeat* const seat = replay.add_seats();
      *seat->mutable_bot() = ReadBattleBot(bot);
      seat->set_place(column.Number<uint32_t>("places"));
      seat->set_moves(column.Moves("moves"));
    }
    ReadMissedMoves(fields, *replay.mutable_seats());
  }
  if (fault.empty()) return replay;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " is not a whole replay: ", fault));
}

}  // namespace snakepit::client
