// Reads Battlesnake's /move requests. Its y grows upward, so rows
// are flipped, and "up" means the same on both boards.

#include <algorithm>
#include <cstdio>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/stored_value.h"
#include "snakepit/battle_formats.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

using Points = google::protobuf::RepeatedPtrField<v1::Point>;

constexpr int kMaxSide = 25;
constexpr char kNotUsable[] = " is not a usable Battlesnake /move request: ";

// Fails unless the number is from `min` to `max`.
int NumberIn(const StoredValue& value, int min, int max) {
  const int number = static_cast<int>(value.Number(INT32_MAX));
  if (number < min || number > max) {
    value.Fail(absl::StrCat(value.Name(), " is ", number, ", but must be from ",
                            min, " to ", max));
  }
  return number;
}

void ReadFlippedCells(const StoredValue& list, const v1::BattlePosition& board,
                      Points* cells) {
  if (!list.exists()) return;
  const int top = static_cast<int>(board.height()) - 1;
  for (const StoredValue& item : list.Items()) {
    v1::Point* const cell = cells->Add();
    cell->set_x(NumberIn(item["x"], 0, static_cast<int>(board.width()) - 1));
    cell->set_y(top - NumberIn(item["y"], 0, top));
  }
}

void ReadFlippedBoard(const StoredValue& given, v1::BattlePosition& board) {
  board.set_width(NumberIn(given["width"], 1, kMaxSide));
  board.set_height(NumberIn(given["height"], 1, kMaxSide));
  const StoredValue snakes = given["snakes"];
  for (const StoredValue& item : snakes.Items()) {
    v1::BattleSnake* const snake = board.add_snakes();
    ReadFlippedCells(item["body"], board, snake->mutable_body());
    snake->set_health(item["health"].Number(UINT32_MAX));
  }
  ReadFlippedCells(given["food"], board, board.mutable_food());
  ReadFlippedCells(given["hazards"], board, board.mutable_hazards());
}

std::string IdOf(const StoredValue& snake) {
  return snake["id"].is_text() ? snake["id"].Text() : "";
}

std::string HeadOf(const StoredValue& snake) {
  const StoredValue body = snake["body"];
  if (!body.exists()) return "";
  const std::vector<StoredValue> cells = body.Items();
  if (cells.empty()) return "";
  return absl::StrCat(cells[0]["x"].Number(), ",", cells[0]["y"].Number());
}

// Returns the place of "you" among the board's snakes, or 0 if there is none.
// Files that were made by hand may have a stale id or a stale body for it.
int PlaceOfYou(const StoredValue& you, const StoredValue& board) {
  if (!you.exists()) return 0;
  const StoredValue list = board["snakes"];
  const std::vector<StoredValue> snakes = list.Items();
  for (const auto mark_of : {IdOf, HeadOf}) {
    const std::string mark = mark_of(you);
    if (!mark.empty() && std::ranges::count(snakes, mark, mark_of) == 1)
      return std::ranges::find(snakes, mark, mark_of) - snakes.begin();
  }
  you.FailNot(R"(one of "board.snakes")");
  return 0;
}

// Another map would make another game, so it is refused.
void CheckMap(const StoredValue& given, v1::BattleMode mode) {
  const std::string map = given.Word("");
  if (map.empty() || map == "standard" || map == MapOf(mode)) return;
  given.Fail(absl::StrCat(
      given.Name(), " is ", Quoted(map),
      ", a map that Snakepit cannot play under the ruleset ", ModeName(mode)));
}

// Fills in the rules that are not yet set.
void ReadRuleset(const StoredValue& game, v1::BattleRules& rules) {
  const StoredValue ruleset = game["ruleset"];
  std::string name = ruleset["name"].Word("standard");
  // Battlesnake's site plays royale as the standard rules on a map.
  if (name == "solo" || name == "standard")
    name = game["map"].Word("") == "royale" ? "royale" : "standard";
  const v1::BattleMode mode =
      ModeNamed(name).value_or(v1::BATTLE_MODE_UNSPECIFIED);
  if (rules.mode() == v1::BATTLE_MODE_UNSPECIFIED) rules.set_mode(mode);
  if (rules.mode() == v1::BATTLE_MODE_UNSPECIFIED) {
    game.Fail(absl::StrCat(
        ruleset["name"].Name(), " is ", Quoted(name),
        ", but must be standard, solo, royale, constrictor or wrapped"));
  }
  const StoredValue settings = ruleset["settings"];
  CheckMap(game["map"], mode);
  CheckMap(settings["hazardMap"], mode);
  if (!rules.has_minimum_food() && settings["minimumFood"].exists())
    rules.set_minimum_food(
        NumberIn(settings["minimumFood"], 0, kMaxSide * kMaxSide));
  if (!rules.has_food_chance() && settings["foodSpawnChance"].exists())
    rules.set_food_chance(NumberIn(settings["foodSpawnChance"], 0, 100));
  if (!rules.has_hazard_damage() && settings["hazardDamagePerTurn"].exists())
    rules.set_hazard_damage(NumberIn(settings["hazardDamagePerTurn"], 0, 100));
  const StoredValue royale = settings["royale"];
  const StoredValue interval = royale["shrinkEveryNTurns"];
  // Battlesnake writes 0 for a game that has no such setting.
  if (!rules.has_shrink_interval() && interval.exists() &&
      interval.Number() > 0)
    rules.set_shrink_interval(interval.Number(UINT32_MAX));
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
  StoredJson json;
  const StoredValue request = json.Parse(text);
  rules.clear_start();
  v1::BattlePosition& start = *rules.mutable_start();
  ReadFlippedBoard(request["board"], start);
  for (int place = PlaceOfYou(request["you"], request["board"]); place > 0;
       --place)
    start.mutable_snakes()->SwapElements(place, place - 1);
  if (request["turn"].exists())
    start.set_turn(request["turn"].Number(UINT32_MAX));
  ReadRuleset(request["game"], rules);
  if (json.fault().empty()) return rules;
  return absl::InvalidArgumentError(Quoted(name) + kNotUsable + json.fault());
}

absl::Status BlameMoveRequest(const std::string& name, const std::string& text,
                              const absl::Status& status) {
  const std::optional<v1::FieldError> blamed = FieldErrorOf(status);
  if (!blamed.has_value() || !absl::StartsWith(blamed->field(), "rules.start."))
    return status;
  StoredJson json;
  const StoredValue request = json.Parse(text);
  const StoredValue board = request["board"];
  std::string field = absl::StrReplaceAll(
      blamed->field(),
      {{"rules.start.turn", "turn"}, {"rules.start.", "board."}});
  if (int seat = 0; std::sscanf(field.c_str(), "board.snakes[%d", &seat) == 1) {
    const int you = PlaceOfYou(request["you"], board);
    const int place = seat == 0 ? you : seat - (seat <= you ? 1 : 0);
    field = absl::StrCat("board.snakes[", place, field.substr(field.find(']')));
  }
  std::string fault = blamed->description();
  if (int x = 0, y = 0;
      std::sscanf(fault.c_str(), "has (%d, %d", &x, &y) == 2) {
    const int height = static_cast<int>(board["height"].Number());
    fault = absl::StrCat("has (", x, ", ", height - 1 - y,
                         fault.substr(fault.find(')')));
  }
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), kNotUsable, Quoted(field), " ", fault));
}

}  // namespace snakepit::client
