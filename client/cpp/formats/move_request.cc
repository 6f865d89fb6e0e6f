// Reads Battlesnake's /move requests. Its y grows upward, so rows
// are flipped, and "up" means the same on both boards.

#include <algorithm>
#include <cstdio>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/battlesnake_values.h"
#include "client/cpp/formats/stored_value.h"
#include "snakepit/battle_formats.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

using Points = google::protobuf::RepeatedPtrField<v1::Point>;

constexpr int kMaxSide = 25;
constexpr char kNotUsable[] = " is not a usable Battlesnake /move request: ";

// Fails unless the number is from `min` to `max`. The arena gives some as text.
int NumberIn(const StoredValue& value, int min, int max) {
  int number = 0;
  if (!value.is_text() || !absl::SimpleAtoi(value.Text(), &number))
    number = value.Integer();
  if (number < min || number > max) {
    value.Fail(absl::StrCat(value.Name(), " is ", number, ", but must be from ",
                            min, " to ", max));
  }
  return number;
}

// With `skips_above`, cells above the board are left out, and are no fault.
void ReadFlippedCells(const StoredValue& list, const v1::BattlePosition& board,
                      Points* cells, bool skips_above = false) {
  if (!list.exists()) return;
  const int top = static_cast<int>(board.height()) - 1;
  for (const StoredValue& item : list.Items()) {
    if (skips_above && item["y"].Integer() > top) continue;
    v1::Point* const cell = cells->Add();
    cell->set_x(NumberIn(item["x"], 0, static_cast<int>(board.width()) - 1));
    cell->set_y(top - NumberIn(item["y"], 0, top));
  }
}

void ReadFlippedBoard(const StoredValue& given, bool has_snails,
                      v1::BattlePosition& board) {
  ReadBoardSize(given, board);
  const StoredValue snakes = given["snakes"];
  for (const StoredValue& item : snakes.Items()) {
    v1::BattleSnake* const snake = board.add_snakes();
    ReadFlippedCells(item["body"], board, snake->mutable_body());
    snake->set_health(item["health"].Number(UINT32_MAX));
  }
  ReadFlippedCells(given["food"], board, board.mutable_food());
  // The trails that are to come lie there, and follow from the snakes.
  ReadFlippedCells(given["hazards"], board, board.mutable_hazards(),
                   /*skips_above=*/has_snails);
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

void ReadModeAndMap(const StoredSettings& settings, v1::BattleRules& rules) {
  std::string name = settings.ruleset_name.Word("standard");
  std::string map = settings.map.Word("");
  // Before there were maps, some hazards were named here.
  if (map.empty() || map == "standard")
    map = settings.numbers["hazardMap"].Word("").empty()
              ? map
              : settings.numbers["hazardMap"].Word();
  // Royale is a map to Battlesnake's site, and a mode to its command line.
  if (name == "standard" && map == "royale") name = "royale";
  if (name == "royale" && map == "standard") map = "royale";
  const v1::BattleMode mode =
      ModeNamed(name).value_or(v1::BATTLE_MODE_UNSPECIFIED);
  if (rules.map().empty() && map != MapOf(mode)) rules.set_map(map);
  if (rules.mode() == v1::BATTLE_MODE_UNSPECIFIED) rules.set_mode(mode);
  if (rules.mode() != v1::BATTLE_MODE_UNSPECIFIED) return;
  settings.ruleset_name.Fail(absl::StrCat(
      settings.ruleset_name.Name(), " is ", Quoted(name),
      ", but must be standard, solo, royale, constrictor, wrapped or "
      "wrapped_constrictor"));
}

}  // namespace

void ReadBoardSize(const StoredValue& given, v1::BattlePosition& board) {
  board.set_width(NumberIn(given.AnyCase("width"), 1, kMaxSide));
  board.set_height(NumberIn(given.AnyCase("height"), 1, kMaxSide));
}

void ReadSettings(const StoredSettings& settings, v1::BattleRules& rules) {
  ReadModeAndMap(settings, rules);
  const StoredValue minimum_food = settings.numbers["minimumFood"];
  if (!rules.has_minimum_food() && minimum_food.exists())
    rules.set_minimum_food(NumberIn(minimum_food, 0, kMaxSide * kMaxSide));
  const StoredValue food_chance = settings.numbers["foodSpawnChance"];
  if (!rules.has_food_chance() && food_chance.exists())
    rules.set_food_chance(NumberIn(food_chance, 0, 100));
  if (!rules.has_hazard_damage() && settings.hazard_damage.exists())
    rules.set_hazard_damage(NumberIn(settings.hazard_damage, -100, 100));
  if (rules.has_shrink_interval() || !settings.shrink_interval.exists()) return;
  // Battlesnake writes 0 for no such setting, which two maps give a meaning.
  if (const int turns = NumberIn(settings.shrink_interval, 0, INT32_MAX);
      turns > 0) {
    rules.set_shrink_interval(turns);
  } else if (rules.map() == "sinkholes") {
    rules.set_shrink_interval(10);
  } else if (rules.map() == "healing_pools") {
    rules.set_shrink_interval(INT32_MAX);
  }
}

void ReadRuleset(const StoredValue& game, v1::BattleRules& rules) {
  const StoredValue ruleset = game["ruleset"];
  const StoredValue numbers = ruleset["settings"];
  const StoredValue royale = numbers["royale"];
  ReadSettings({ruleset["name"], game["map"], numbers,
                numbers["hazardDamagePerTurn"], royale["shrinkEveryNTurns"]},
               rules);
}

std::string FlipFault(const std::string& fault, int height) {
  int x = 0;
  int y = 0;
  // Our server wrote the numbers, so they are in range.
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  if (std::sscanf(fault.c_str(), "has (%d, %d", &x, &y) != 2) return fault;
  return absl::StrCat("has (", x, ", ", height - 1 - y,
                      fault.substr(fault.find(')')));
}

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
  const StoredValue game = request["game"];
  ReadFlippedBoard(request["board"], game["map"].Word("") == "snail_mode",
                   start);
  for (int place = PlaceOfYou(request["you"], request["board"]); place > 0;
       --place)
    start.mutable_snakes()->SwapElements(place, place - 1);
  if (request["turn"].exists())
    start.set_turn(request["turn"].Number(UINT32_MAX));
  ReadRuleset(game, rules);
  if (json.fault().empty()) return rules;
  return absl::InvalidArgumentError(Quoted(name) + kNotUsable + json.fault());
}

absl::Status BlameMoveRequest(const std::string& name, const std::string& text,
                              const absl::Status& status) {
  const std::optional<v1::FieldError> blamed = FieldErrorOf(status);
  absl::Status reworded =
      blamed.has_value() ? BlameMoveRequest(name, text, *blamed) : status;
  reworded.Update(status);
  return reworded;
}

absl::Status BlameMoveRequest(const std::string& name, const std::string& text,
                              const v1::FieldError& blamed) {
  if (!absl::StartsWith(blamed.field(), "rules.start."))
    return absl::OkStatus();
  StoredJson json;
  const StoredValue request = json.Parse(text);
  const StoredValue board = request["board"];
  std::string field = absl::StrReplaceAll(
      blamed.field(),
      {{"rules.start.turn", "turn"}, {"rules.start.", "board."}});
  // Our server wrote the numbers, so they are in range.
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  if (int seat = 0; std::sscanf(field.c_str(), "board.snakes[%d", &seat) == 1) {
    const int you = PlaceOfYou(request["you"], board);
    const int place = seat == 0 ? you : seat - (seat <= you ? 1 : 0);
    field = absl::StrCat("board.snakes[", place, field.substr(field.find(']')));
  }
  const std::string fault =
      FlipFault(blamed.description(), board["height"].Integer());
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), kNotUsable, Quoted(field), " ", fault));
}

}  // namespace snakepit::client
