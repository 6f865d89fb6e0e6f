// Reads Battlesnake's /move requests. Its y grows upward, so rows
// are flipped, and "up" means the same on both boards.

#include <algorithm>
#include <cstdio>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_fields.h"
#include "client/cpp/formats/json_values.h"
#include "server/base/status_macros.h"
#include "snakepit/battle_formats.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

using Points = google::protobuf::RepeatedPtrField<v1::Point>;

constexpr char kNotUsable[] = " is not a usable Battlesnake /move request: ";

void ReadFlippedCells(const Fields& fields, const char* key,
                      const v1::BattlePosition& board, Points* cells) {
  const auto coordinate = [](const Fields& cell, const char* axis, int size) {
    const int value = cell.Number<int>(axis);
    if (value >= size) {
      cell.FailAt(axis, absl::StrCat("is ", value, ", but must be from 0 to ",
                                     size - 1));
    }
    return value;
  };
  const int height = static_cast<int>(board.height());
  for (const Fields& item : fields.Objects(key)) {
    v1::Point* const cell = cells->Add();
    cell->set_x(coordinate(item, "x", static_cast<int>(board.width())));
    cell->set_y(height - 1 - coordinate(item, "y", height));
  }
}

void ReadFlippedBoard(const Fields& fields, v1::BattlePosition& board) {
  board.set_width(fields.Number<uint16_t>("width"));
  board.set_height(fields.Number<uint16_t>("height"));
  if (board.width() == 0) fields.FailAt("width", "is 0");
  if (board.height() == 0) fields.FailAt("height", "is 0");
  for (const Fields& item : fields.Objects("snakes")) {
    v1::BattleSnake* const snake = board.add_snakes();
    ReadFlippedCells(item, "body", board, snake->mutable_body());
    snake->set_health(item.Number<uint32_t>("health"));
  }
  if (fields.Has("food"))
    ReadFlippedCells(fields, "food", board, board.mutable_food());
  if (fields.Has("hazards"))
    ReadFlippedCells(fields, "hazards", board, board.mutable_hazards());
}

// Returns the place of "you" among the board's snakes, or 0 if there is none.
// Files that were made by hand may have a stale id or a stale body for it.
int PlaceOfYou(const Fields& request) {
  if (!request.Has("you")) return 0;
  const auto id_of = [](const Fields& snake) {
    return snake.Has("id") ? snake.Text("id") : "";
  };
  const auto head_of = [](const Fields& snake) -> std::string {
    if (!snake.Has("body")) return "";
    const std::vector<Fields> body = snake.Objects("body");
    if (body.empty()) return "";
    return absl::StrCat(body[0].Number("x"), ",", body[0].Number("y"));
  };
  const Fields you = request.Nested("you");
  const std::vector<Fields> snakes = request.Nested("board").Objects("snakes");
  for (const auto mark_of : {+id_of, +head_of}) {
    const std::string mark = mark_of(you);
    if (!mark.empty() && std::ranges::count(snakes, mark, mark_of) == 1)
      return std::ranges::find(snakes, mark, mark_of) - snakes.begin();
  }
  request.FailAt("you", "is not one of \"board.snakes\"");
  return 0;
}

// Another map would make another game, so it is refused.
void CheckMap(const Fields& fields, const char* key, v1::BattleMode mode) {
  const std::string map = fields.Has(key) ? fields.Word(key) : "";
  if (map.empty() || map == "standard" || map == MapOf(mode)) return;
  fields.FailAt(key, absl::StrCat("is ", Quoted(map),
                                  ", a map that Snakepit cannot play under the "
                                  "ruleset ",
                                  ModeName(mode)));
}

v1::BattleMode ReadMode(const Fields& game) {
  const bool has_name =
      game.Has("ruleset") && game.Nested("ruleset").Has("name");
  const std::string name =
      has_name ? game.Nested("ruleset").Word("name") : "standard";
  if (name == "solo" || name == "standard") {
    // Battlesnake's site plays royale as the standard rules on a map.
    return game.Has("map") && game.Word("map") == "royale"
               ? v1::BATTLE_MODE_ROYALE
               : v1::BATTLE_MODE_STANDARD;
  }
  return ModeNamed(name).value_or(v1::BATTLE_MODE_UNSPECIFIED);
}

// Fills in the rules that are not yet set.
void ReadRuleset(const Fields& game, v1::BattleRules& rules) {
  const v1::BattleMode mode = ReadMode(game);
  CheckMap(game, "map", mode);
  if (rules.mode() == v1::BATTLE_MODE_UNSPECIFIED) rules.set_mode(mode);
  if (!game.Has("ruleset")) return;
  const Fields ruleset = game.Nested("ruleset");
  if (rules.mode() == v1::BATTLE_MODE_UNSPECIFIED) {
    ruleset.FailAt("name", absl::StrCat("is ", Quoted(ruleset.Word("name")),
                                        ", but must be standard, solo, royale, "
                                        "constrictor or wrapped"));
  }
  if (!ruleset.Has("settings")) return;
  const Fields settings = ruleset.Nested("settings");
  CheckMap(settings, "hazardMap", mode);
  // The server would refuse a larger one too, but under another name.
  const auto setting = [&](const char* key, uint32_t max) {
    const auto value = settings.Number<uint32_t>(key);
    if (value > max)
      settings.FailAt(
          key, absl::StrCat("is ", value, ", but must be from 0 to ", max));
    return value;
  };
  if (!rules.has_minimum_food() && settings.Has("minimumFood"))
    rules.set_minimum_food(setting("minimumFood", 625));
  if (!rules.has_food_chance() && settings.Has("foodSpawnChance"))
    rules.set_food_chance(setting("foodSpawnChance", 100));
  if (!rules.has_hazard_damage() && settings.Has("hazardDamagePerTurn"))
    rules.set_hazard_damage(setting("hazardDamagePerTurn", 100));
  if (rules.has_shrink_interval() || !settings.Has("royale")) return;
  const Fields royale = settings.Nested("royale");
  // Battlesnake writes 0 for a game that has no such setting.
  if (royale.Has("shrinkEveryNTurns") && royale.Number("shrinkEveryNTurns") > 0)
    rules.set_shrink_interval(royale.Number<uint32_t>("shrinkEveryNTurns"));
}

}  // namespace

absl::StatusOr<v1::BattleRules> ReadMoveRequestFile(const std::string& path,
                                                    v1::BattleRules rules) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxMoveRequestBytes));
  return ParseMoveRequest(path, text, std::move(rules));
}

absl::StatusOr<v1::BattleRules> ParseMoveRequest(const std::string& name,
                                                 const std::string& text,
                                                 v1::BattleRules rules) {
  JsonParser parser;
  std::string fault;
  const Fields fields = Fields::OfFile(parser, text, fault);
  rules.clear_start();
  ReadFlippedBoard(fields.Nested("board"), *rules.mutable_start());
  if (const int you = PlaceOfYou(fields); fields.ok()) {
    for (int place = you; place > 0; --place)
      rules.mutable_start()->mutable_snakes()->SwapElements(place, place - 1);
  }
  if (fields.Has("turn"))
    rules.mutable_start()->set_turn(fields.Number<uint32_t>("turn"));
  if (fields.Has("game")) ReadRuleset(fields.Nested("game"), rules);
  if (fault.empty()) return rules;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), kNotUsable, fault));
}

absl::Status BlameMoveRequest(const std::string& name, const std::string& text,
                              const absl::Status& status) {
  const std::optional<v1::FieldError> blamed = FieldErrorOf(status);
  if (!blamed.has_value() || !absl::StartsWith(blamed->field(), "rules.start."))
    return status;
  JsonParser parser;
  std::string ignored;
  const Fields request = Fields::OfFile(parser, text, ignored);
  std::string field = absl::StrReplaceAll(
      blamed->field(),
      {{"rules.start.turn", "turn"}, {"rules.start.", "board."}});
  if (int seat = 0; std::sscanf(field.c_str(), "board.snakes[%d", &seat) == 1) {
    const int you = PlaceOfYou(request);
    const int place = seat == 0 ? you : seat - (seat <= you ? 1 : 0);
    field = absl::StrCat("board.snakes[", place, field.substr(field.find(']')));
  }
  std::string fault = blamed->description();
  if (int x = 0, y = 0;
      std::sscanf(fault.c_str(), "has (%d, %d", &x, &y) == 2) {
    const int height = request.Nested("board").Number<int>("height");
    fault = absl::StrCat("has (", x, ", ", height - 1 - y,
                         fault.substr(fault.find(')')));
  }
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), kNotUsable, Quoted(field), " ", fault));
}

}  // namespace snakepit::client
