#include "server/battle/rules/rules.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/rules/map.h"

namespace snakepit::battle {
namespace {

constexpr int kMinUsualSide = 7;
constexpr int kMaxGivenLength = 1000;
constexpr int kMaxGivenTurn = 1'000'000'000;

absl::Status BadPoint(const std::string& field, Point point,
                      absl::string_view fault) {
  return InvalidField(
      field, absl::StrCat("has (", point.x, ", ", point.y, "), which ", fault));
}

absl::Status CheckCount(const std::string& field, size_t count, size_t min,
                        size_t max) {
  if (count >= min && count <= max) return absl::OkStatus();
  return InvalidField(
      field, absl::StrCat("has ", count, " entries, but must have ", min,
                          " to ", max));
}

absl::Status CheckOnBoard(const std::string& field, Point point,
                          const Board& board) {
  if (board.Contains(point)) return absl::OkStatus();
  return BadPoint(
      field, point,
      absl::StrCat("is off the board: x must be 0 to ", board.width() - 1,
                   " and y 0 to ", board.height() - 1));
}

// Marks the body's cells in `has_snake`.
absl::Status PlaceBody(const std::string& field, const std::vector<Point>& body,
                       const Board& board, std::vector<bool>& has_snake) {
  RETURN_IF_ERROR(CheckCount(field, body.size(), 1, kMaxGivenLength));
  size_t cells = body.size();
  while (cells > 1 && body[cells - 2] == body.back()) --cells;
  for (size_t i = 0; i < cells; ++i) {
    RETURN_IF_ERROR(CheckOnBoard(field, body[i], board));
    if (has_snake[board.CellAt(body[i])]) {
      const bool is_own = std::count(body.data(), &body[i], body[i]) > 0;
      return BadPoint(field, body[i],
                      is_own ? "is listed twice, as only the tail may be"
                             : "another snake is on");
    }
    has_snake[board.CellAt(body[i])] = true;
    if (i > 0 && std::ranges::none_of(kDirections, [&](Direction direction) {
          return board.Neighbor(body[i - 1], direction) == body[i];
        })) {
      return BadPoint(field, body[i], "is not next to the cell before it");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckFood(const std::vector<Point>& food, const Board& board,
                       const std::vector<bool>& has_snake) {
  const std::string field = "rules.start.food";
  std::vector<bool> has_food(board.area());
  for (const Point point : food) {
    RETURN_IF_ERROR(CheckOnBoard(field, point, board));
    const Cell cell = board.CellAt(point);
    if (has_snake[cell]) return BadPoint(field, point, "a snake is on");
    if (has_food[cell]) return BadPoint(field, point, "is listed twice");
    has_food[cell] = true;
  }
  return absl::OkStatus();
}

absl::Status CheckGivenStart(const Rules& rules) {
  const GivenPosition& start = *rules.start;
  RETURN_IF_ERROR(CheckRange("rules.start.width", rules.width, 1, kMaxSide));
  RETURN_IF_ERROR(CheckRange("rules.start.height", rules.height, 1, kMaxSide));
  RETURN_IF_ERROR(CheckRange("rules.start.turn", start.turn, 0, kMaxGivenTurn));
  RETURN_IF_ERROR(
      CheckCount("rules.start.snakes", start.snakes.size(), 1, kMaxSeats));
  if (rules.seats != start.snakes.size()) {
    return InvalidField(
        "rules.seats",
        absl::StrCat("is ", rules.seats, ", but the position has ",
                     start.snakes.size(), " snakes"));
  }
  const Board board = BoardOf(rules);
  std::vector<bool> has_snake(board.area());
  for (size_t i = 0; i < start.snakes.size(); ++i) {
    const std::string field = absl::StrCat("rules.start.snakes[", i, "]");
    RETURN_IF_ERROR(
        PlaceBody(field + ".body", start.snakes[i].body, board, has_snake));
    RETURN_IF_ERROR(
        CheckRange(field + ".health", start.snakes[i].health, 1, kFullHealth));
  }
  RETURN_IF_ERROR(CheckFood(start.food, board, has_snake));
  return CheckHazards("rules.start.hazards", start.hazards, board);
}

absl::Status CheckUsualSize(const Rules& rules) {
  if (rules.width < kMinUsualSide || rules.width > kMaxSide ||
      rules.width % 2 == 0) {
    return InvalidField(
        "rules.width",
        absl::StrCat("is ", rules.width, ", but must be an odd number from ",
                     kMinUsualSide, " to ", kMaxSide));
  }
  if (rules.height != rules.width) {
    return InvalidField("rules.height",
                        absl::StrCat("is ", rules.height,
                                     ", but the board must be square, and is ",
                                     rules.width, " wide"));
  }
  return absl::OkStatus();
}

absl::Status CheckFitsMap(const Rules& rules) {
  const Map& map = MapOf(rules);
  const Board board = BoardOf(rules);
  const bool is_given = rules.start.has_value();
  if (!map.sizes.empty() &&
      std::ranges::count(map.sizes, Size{board.width(), board.height()}) == 0) {
    return InvalidField("rules.map",
                        absl::StrCat("is ", map.name, ", which is played on ",
                                     DescribeSizes(map), ", but the board is ",
                                     rules.width, "x", rules.height));
  }
  if (map.sizes.empty() && !is_given) {
    RETURN_IF_ERROR(CheckUsualSize(rules));
  }
  RETURN_IF_ERROR(CheckRange("rules.seats", rules.seats, 1, kMaxSeats));
  if (rules.seats <= map.most_seats || (is_given && !map.moves_snake))
    return absl::OkStatus();
  return InvalidField("rules.seats",
                      absl::StrCat("is ", rules.seats, ", but the map ",
                                   map.name, " has room for ", map.most_seats));
}

absl::Status CheckIsMap(const std::string& name) {
  if (name.empty() || Maps().contains(name)) return absl::OkStatus();
  std::vector<std::string> names;
  for (const auto& [known, map] : Maps()) names.push_back(known);
  return InvalidField("rules.map",
                      absl::StrCat("is ", Quote(name), ", which is no map. ",
                                   SuggestChoice(name, names)));
}

}  // namespace

absl::Status ChooseMap(absl::string_view name, Rules& rules) {
  const std::string wanted =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
  RETURN_IF_ERROR(CheckIsMap(wanted));
  rules.map.clear();
  // One game has one spelling, so that equal rules compare equal.
  const bool is_own = wanted == MapOf(rules).name ||
                      (wanted == "standard" && rules.mode == Mode::kRoyale);
  if (!is_own) rules.map = wanted;
  if (const std::vector<Size>& sizes = MapOf(rules).sizes; sizes.size() == 1) {
    rules.width = sizes[0].width;
    rules.height = sizes[0].height;
  }
  return absl::OkStatus();
}

absl::Status CheckBody(const std::string& field, const std::vector<Point>& body,
                       const Board& board) {
  std::vector<bool> has_snake(board.area());
  return PlaceBody(field, body, board, has_snake);
}

absl::Status CheckHazards(const std::string& field,
                          const std::vector<Point>& hazards,
                          const Board& board) {
  RETURN_IF_ERROR(CheckCount(field, hazards.size(), 0, kMaxHazards));
  std::vector<int> counts(board.area());
  for (const Point point : hazards) {
    RETURN_IF_ERROR(CheckOnBoard(field, point, board));
    if (++counts[board.CellAt(point)] > kMaxHazardsOnACell) {
      return BadPoint(
          field, point,
          absl::StrCat("is listed over ", kMaxHazardsOnACell, " times"));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckRules(const Rules& rules) {
  RETURN_IF_ERROR(CheckIsMap(rules.map));
  if (rules.start.has_value()) {
    RETURN_IF_ERROR(CheckGivenStart(rules));
  }
  RETURN_IF_ERROR(CheckFitsMap(rules));
  RETURN_IF_ERROR(
      CheckRange("rules.minimum_food", rules.minimum_food, 0, kMaxArea));
  RETURN_IF_ERROR(CheckRange("rules.food_chance", rules.food_chance, 0, 100));
  if (rules.hazard_damage < -kFullHealth || rules.hazard_damage > kFullHealth) {
    return InvalidField("rules.hazard_damage",
                        absl::StrCat("is ", rules.hazard_damage,
                                     ", but must be from -100 to 100"));
  }
  RETURN_IF_ERROR(CheckRange("rules.shrink_interval", rules.shrink_interval, 1,
                             kNoTurnLimit));
  return CheckRange("rules.max_turns", rules.max_turns, 1, kNoTurnLimit);
}

uint32_t MostTurns(const Rules& rules) {
  return std::min(rules.max_turns,
                  (rules.width * rules.height + 2) * kFullHealth);
}

}  // namespace snakepit::battle
