#include "snakepit/move_request.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"

namespace snakepit::client {
namespace {

// A request is written for every move of a Battlesnake, so these append text,
// which is many times faster than building a tree of values.

// Battlesnake's y grows upward, so "up" means the same on both boards.
std::string FlippedCell(const v1::Point& cell, int height) {
  return absl::StrCat(R"({"x":)", cell.x(), R"(,"y":)", height - 1 - cell.y(),
                      "}");
}

std::string FlippedCells(
    const google::protobuf::RepeatedPtrField<v1::Point>& cells, int height) {
  const auto append = [height](std::string* list, const v1::Point& cell) {
    *list += FlippedCell(cell, height);
  };
  return absl::StrCat("[", absl::StrJoin(cells, ",", append), "]");
}

std::string TextJson(const std::string& text,
                     const std::string& if_empty = "") {
  const std::string& given = text.empty() ? if_empty : text;
  // Nearly all texts need no escape, and the library is slow to start.
  if (std::ranges::all_of(given, [](char letter) {
        return absl::ascii_isprint(letter) && letter != '"' && letter != '\\';
      })) {
    return absl::StrCat("\"", given, "\"");
  }
  return nlohmann::json(given).dump(-1, ' ', false,
                                    nlohmann::json::error_handler_t::replace);
}

template <typename Item>
const Item& AtOrEmpty(const std::vector<Item>& items, size_t seat) {
  static const Item* const kEmpty = new Item;
  return seat < items.size() ? items[seat] : *kEmpty;
}

std::string SnakeJson(const MoveRequest& request, size_t seat) {
  const int height = static_cast<int>(request.position.height());
  const v1::BattleSnake& snake = request.position.snakes(seat);
  const v1::BattleBot& bot = AtOrEmpty(request.bots, seat);
  const v1::SeatNews& news = AtOrEmpty(request.news, seat);
  const std::string name = absl::StrCat("seat-", seat);
  // Some bots remember things by a snake's id, so no two games may share one.
  const std::string id = absl::StrCat(request.game_id, "-", name);
  return absl::StrCat(
      R"({"id":)", TextJson(AtOrEmpty(request.snake_ids, seat), id),
      R"(,"name":)", TextJson(bot.spec().name(), name), R"(,"latency":")",
      news.latency_micros() / 1000, R"(","health":)", snake.health(),
      R"(,"body":)", FlippedCells(snake.body(), height), R"(,"head":)",
      FlippedCell(snake.body(0), height), R"(,"length":)", snake.body_size(),
      R"(,"shout":)", TextJson(news.shout()),
      R"(,"squad":"","customizations":{"color":)",
      TextJson(bot.looks().color(), "#888888"), R"(,"head":)",
      TextJson(bot.looks().head(), "default"), R"(,"tail":)",
      TextJson(bot.looks().tail(), "default"), "}}");
}

// Battlesnake keeps the next piece of each snail's trail above the board.
std::string HazardsJson(const MoveRequest& request) {
  const int height = static_cast<int>(request.position.height());
  if (request.rules.map() != "snail_mode")
    return FlippedCells(request.position.hazards(), height);
  auto hazards = request.position.hazards();
  for (const v1::BattleSnake& snake : request.position.snakes()) {
    const int length = snake.body_size();
    if (snake.cause() != v1::DEATH_CAUSE_UNSPECIFIED || length < 2) continue;
    v1::Point tail = snake.body(length - 1);
    const v1::Point& before = snake.body(length - 2);
    if (tail.x() == before.x() && tail.y() == before.y()) continue;
    tail.set_y(tail.y() - height);
    for (int i = 0; i < length; ++i) *hazards.Add() = tail;
  }
  return FlippedCells(hazards, height);
}

}  // namespace

std::string GameJson(const MoveRequest& request) {
  const v1::BattleRules& rules = request.rules;
  const v1::BattleMode mode = std::max(rules.mode(), v1::BATTLE_MODE_STANDARD);
  const std::string mode_name = absl::AsciiStrToLower(
      absl::StripPrefix(v1::BattleMode_Name(mode), "BATTLE_MODE_"));
  const bool is_on_map = !rules.map().empty();
  const std::string map = is_on_map ? rules.map() : MapOf(mode);
  const bool has_food = is_on_map || map != "empty";
  return absl::StrCat(
      R"({"id":)", TextJson(request.game_id), R"(,"ruleset":{"name":)",
      TextJson(request.ruleset, mode_name),
      R"(,"version":"snakepit-1","settings":{"foodSpawnChance":)",
      has_food ? rules.food_chance() : 0, R"(,"minimumFood":)",
      has_food ? rules.minimum_food() : 0, R"(,"hazardDamagePerTurn":)",
      rules.hazard_damage(),
      R"(,"hazardMap":"","hazardMapAuthor":"","royale":{"shrinkEveryNTurns":)",
      is_on_map || mode == v1::BATTLE_MODE_ROYALE ? rules.shrink_interval() : 0,
      R"(},"squad":{"allowBodyCollisions":false,"sharedElimination":false,)"
      R"("sharedHealth":false,"sharedLength":false}}},"map":)",
      TextJson(map), R"(,"timeout":)", request.timeout.count(),
      R"(,"source":"custom"})");
}

const char* MapOf(v1::BattleMode mode) {
  if (mode == v1::BATTLE_MODE_ROYALE) return "royale";
  return mode == v1::BATTLE_MODE_CONSTRICTOR ||
                 mode == v1::BATTLE_MODE_WRAPPED_CONSTRICTOR
             ? "empty"
             : "standard";
}

MoveRequest MoveRequestAt(const v1::BattleReplay& replay,
                          const v1::BattlePosition& position, uint32_t seat) {
  MoveRequest request = {replay.rules(), position, seat};
  for (const v1::BattleReplaySeat& each : replay.seats())
    request.bots.push_back(each.bot());
  return request;
}

std::string JsonLine(const MoveRequest& request) {
  const v1::BattlePosition& position = request.position;
  const int height = static_cast<int>(position.height());
  const std::string you = SnakeJson(request, request.seat);
  std::string snakes;
  for (uint32_t seat = 0; std::cmp_less(seat, position.snakes_size()); ++seat) {
    if (position.snakes(seat).cause() != v1::DEATH_CAUSE_UNSPECIFIED) continue;
    absl::StrAppend(&snakes, snakes.empty() ? "" : ",",
                    seat == request.seat ? you : SnakeJson(request, seat));
  }
  return absl::StrCat(R"({"game":)", GameJson(request), R"(,"turn":)",
                      position.turn(), R"(,"board":{"height":)", height,
                      R"(,"width":)", position.width(), R"(,"snakes":[)",
                      snakes, R"(],"food":)",
                      FlippedCells(position.food(), height), R"(,"hazards":)",
                      HazardsJson(request), R"(},"you":)", you, "}");
}

}  // namespace snakepit::client
