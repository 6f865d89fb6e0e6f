#include "client/cli/bots/solo_request.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"

namespace snakepit::cli {
namespace {

using nlohmann::json;

constexpr int kFullHealth = 100;

json Customizations(const v1::Looks& looks) {
  const auto text_or = [](const std::string& text, const char* fallback) {
    return text.empty() ? fallback : text;
  };
  return {{"color", text_or(looks.color(), "#888888")},
          {"head", text_or(looks.head(), "default")},
          {"tail", text_or(looks.tail(), "default")}};
}

// Battlesnake's y grows upward, so "up" means the same on both boards.
template <typename Cells>
json Flipped(const Cells& cells, const client::Board& board) {
  json list = json::array();
  for (const client::Cell cell : cells)
    list.push_back({{"x", cell.x}, {"y", board.height() - 1 - cell.y}});
  return list;
}

json SnakeJson(const std::string& id, const client::Body& body,
               const client::Board& board) {
  const json cells = Flipped(body, board);
  return {{"id", id},
          {"name", id},
          {"health", kFullHealth},
          {"body", cells},
          {"head", cells[0]},
          {"length", body.size()},
          {"latency", "0"},
          {"shout", ""},
          {"squad", ""},
          {"customizations", Customizations({})}};
}

json GameJson(const std::string& id, const BotOptions& options) {
  // Battlesnake has no walls, but a hazard that takes all health acts as one.
  const json settings = {{"foodSpawnChance", 0},
                         {"minimumFood", options.apple_count},
                         {"hazardDamagePerTurn", kFullHealth},
                         {"royale", {{"shrinkEveryNTurns", 0}}},
                         {"squad",
                          {{"allowBodyCollisions", false},
                           {"sharedElimination", false},
                           {"sharedHealth", false},
                           {"sharedLength", false}}}};
  return {{"id", id},
          {"ruleset",
           {{"name", options.has_rival ? "standard" : "solo"},
            {"version", "snakepit-1"},
            {"settings", settings}}},
          {"map", "standard"},
          {"timeout", options.move_timeout.count()},
          {"source", "custom"}};
}

}  // namespace

std::string SoloRequestJson(const SoloRequest& request,
                            const client::Board& board,
                            const BotOptions& options) {
  json you = SnakeJson("you", board.body(), board);
  you.update({{"health", board.health()},
              {"latency", absl::StrCat(request.latency.count())},
              {"shout", request.shout},
              {"customizations", Customizations(request.looks)}});
  json snakes = json::array();
  const v1::Outcome outcome = board.outcome();
  if (!board.is_over() || outcome == v1::OUTCOME_FILLED ||
      outcome == v1::OUTCOME_STEP_LIMIT) {
    snakes.push_back(you);
  }
  for (const client::Body& rival : board.rivals())
    snakes.push_back(SnakeJson("rival", rival, board));
  const json whole = {{"game", GameJson(request.game_id, options)},
                      {"turn", board.step()},
                      {"board",
                       {{"width", board.width()},
                        {"height", board.height()},
                        {"food", Flipped(board.apples(), board)},
                        {"hazards", Flipped(board.walls(), board)},
                        {"snakes", snakes}}},
                      {"you", you}};
  return whole.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace snakepit::cli
