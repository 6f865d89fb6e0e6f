// A line is written for every move, and holds only numbers and fixed words, so
// this skips the JSON library.

#include "client/cli/bots/state_line.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "snakepit/battle.h"

namespace snakepit::cli {
namespace {

template <typename Cells>
std::string CellList(const Cells& cells) {
  const auto add = [](std::string* out, client::Cell at) {
    absl::StrAppend(out, "[", at.x, ",", at.y, "]");
  };
  return absl::StrCat("[", absl::StrJoin(cells, ",", add), "]");
}

// In a solo game, a rival is never hungry.
std::vector<client::Snake> SnakesOf(const client::Board& board) {
  if (board.is_battle()) return board.snakes();
  std::vector<client::Snake> snakes = {{board.body(), board.health()}};
  for (const client::Body& rival : board.rivals())
    snakes.push_back({rival, 100});
  return snakes;
}

// To a bot, "solo" is the solo game.
std::string ModeOf(const client::Board& board) {
  if (board.mode() == v1::BATTLE_MODE_SOLO) return "solo_battle";
  return board.is_battle() ? client::ModeName(board.mode()) : "solo";
}

std::string CommonKeys(const client::Board& board, uint64_t bot_seed) {
  const auto add_snake = [](std::string* out, const client::Snake& snake) {
    absl::StrAppend(out, R"({"body":)", CellList(snake.body), R"(,"health":)",
                    snake.health, R"(,"is_alive":)",
                    snake.is_alive() ? "true}" : "false}");
  };
  // 32 bits are what most generators take, and what any JSON reader can hold.
  return absl::StrCat(
      R"({"game":)", board.game(), R"(,"step":)", board.step(),
      R"(,"steps_left":)", board.steps_left(), R"(,"width":)", board.width(),
      R"(,"height":)", board.height(), R"(,"bot_seed":)",
      static_cast<uint32_t>(bot_seed), R"(,"mode":")", ModeOf(board),
      R"(","map":")", board.map(), R"(","seat":)", board.seat(),
      R"(,"apples":)", CellList(board.apples()), R"(,"walls":)",
      CellList(board.walls()), R"(,"hazards":)", CellList(board.hazards()),
      R"(,"hazard_damage":)", board.hazard_damage(), R"(,"snakes":[)",
      absl::StrJoin(SnakesOf(board), ",", add_snake), "]");
}

}  // namespace

std::string StateLine(const client::Board& board, uint64_t bot_seed) {
  const auto add_body = [](std::string* out, const client::Body& rival) {
    out->append(CellList(rival));
  };
  const auto add_word = [](std::string* out, client::Direction way) {
    absl::StrAppend(out, "\"", Name(way), "\"");
  };
  return absl::StrCat(
      CommonKeys(board, bot_seed), R"(,"health":)", board.health(),
      R"(,"head":[)", board.head().x, ",", board.head().y, R"(],"body":)",
      CellList(board.body()), R"(,"rivals":[)",
      absl::StrJoin(board.rivals(), ",", add_body), R"(],"heading":")",
      Name(board.heading()), R"(","safe_moves":[)",
      absl::StrJoin(board.safe_moves(), ",", add_word), "]}\n");
}

std::string RunnerLine(const client::Board& board, uint64_t bot_seed,
                       bool is_first_move) {
  return absl::StrCat(CommonKeys(board, bot_seed), R"(,"starve_steps":)",
                      board.starve_steps(), R"(,"steps_since_apple":)",
                      board.steps_since_apple(), R"(,"is_first":)",
                      is_first_move ? "true" : "false", "}\n");
}

}  // namespace snakepit::cli
