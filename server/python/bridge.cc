#include "server/python/bridge.h"

#include <array>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"

namespace snakepit::python {
namespace {

const char* ExceptionFor(const absl::Status& status) {
  if (absl::IsInvalidArgument(status)) return "InvalidInputError";
  if (absl::IsFailedPrecondition(status)) return "RefusedError";
  if (absl::IsAborted(status)) return "ConflictError";
  return absl::IsResourceExhausted(status) ? "LimitError" : "SnakepitError";
}

py::list ListOfCells(const Grid& grid, std::span<const Cell> cells) {
  std::vector<Point> points;
  points.reserve(cells.size());
  for (const Cell cell : cells) points.push_back(grid.PointOf(cell));
  return ListOf(points);
}

}  // namespace

void ThrowIfError(const absl::Status& status) {
  if (status.ok()) return;
  const py::object type =
      py::module_::import("snakepit._errors").attr(ExceptionFor(status));
  const py::object error = type(py::bytes(std::string(status.message()))
                                    .attr("decode")("utf-8", "replace"));
  if (const auto field = GetBlamedField(status))
    error.attr("field") = field->path;
  PyErr_SetObject(type.ptr(), error.ptr());
  throw py::error_already_set();
}

void BusyFlag::Check() const {
  if (is_busy_) {
    ThrowIfError(absl::AbortedError(
        "another thread is using this game; give each thread a copy"));
  }
}

std::vector<Point> ReadCells(const Cells& cells) {
  std::vector<Point> points;
  points.reserve(cells.size());
  for (const auto& [x, y] : cells) points.push_back({x, y});
  return points;
}

py::list ListOf(std::span<const Point> points) {
  py::list list;
  for (const Point point : points)
    list.append(py::make_tuple(point.x, point.y));
  return list;
}

Direction ReadDirection(py::handle word) {
  Py_ssize_t size = 0;
  if (const char* const bytes = PyUnicode_AsUTF8AndSize(word.ptr(), &size)) {
    const absl::string_view text =
        absl::StripAsciiWhitespace(absl::string_view(bytes, size));
    for (const Direction direction : kDirections) {
      if (!text.empty() && absl::ascii_toupper(text[0]) == Letter(direction) &&
          (text.size() == 1 ||
           absl::EqualsIgnoreCase(text, WordFor(direction)))) {
        return direction;
      }
    }
  }
  PyErr_Clear();
  ThrowIfError(absl::InvalidArgumentError(
      absl::StrCat("a move is ", std::string(py::repr(word)).substr(0, 80),
                   R"(, but must be "up", "right", "down" or "left")")));
  return Direction::kUp;
}

const char* WordFor(Direction direction) {
  static constexpr std::array kWords = {"up", "right", "down", "left"};
  return kWords[Index(direction)];
}

const char* WordFor(Outcome outcome) {
  static constexpr std::array kWords = {
      "in_progress", "filled",     "hit_wall", "hit_self", "hit_rival",
      "starved",     "step_limit", "timeout",  "bot_error"};
  static_assert(kWords.size() == kOutcomeCount);
  return kWords[static_cast<int>(outcome)];
}

py::tuple Snapshot(const Game& game) {
  const Position& position = game.position();
  const Grid& grid = position.grid();
  py::list snakes;
  for (const Snake& snake : position.snakes()) {
    std::vector<Cell> body(snake.length());
    for (int i = 0; i < snake.length(); ++i) body[i] = snake.FromHead(i);
    snakes.append(ListOfCells(grid, body));
  }
  return py::make_tuple(py::make_tuple(grid.width(), grid.height()), snakes,
                        ListOfCells(grid, position.apples()),
                        ListOf(position.Walls()), game.score().steps,
                        game.steps_since_apple());
}

}  // namespace snakepit::python
