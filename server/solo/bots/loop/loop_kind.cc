#include "server/solo/bots/loop/loop_kind.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/bots/loop/lawnmower.h"
#include "server/solo/bots/loop/maze.h"

namespace snakepit {
namespace {

constexpr char kAlternative[] = ". The bot \"search\" can play here";

absl::Status CheckBoard(LoopKind kind, const Position& position) {
  const Grid& grid = position.grid();
  const auto refuse = [](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat(why...));
  };
  if (position.has_rival()) {
    return refuse(
        "a loop bot cannot play with two snakes, since the other would block "
        "its loop",
        kAlternative);
  }
  if (position.has_walls()) {
    return refuse(
        "a loop bot cannot play with walls, since its loop runs through every "
        "cell",
        kAlternative);
  }
  if (grid.area() % 2 != 0) {
    return refuse("no loop exists on ", grid.width(), "x", grid.height(),
                  ": every move changes colour on a chessboard, so a loop "
                  "needs an even number "
                  "of cells, and this board has ",
                  grid.area(), kAlternative);
  }
  if (kind != LoopKind::kLawnmower &&
      (grid.width() % 2 != 0 || grid.height() % 2 != 0)) {
    return refuse(
        "a maze loop is made of 2x2 blocks, so both sides must be even, "
        "unlike ",
        grid.width(), "x", grid.height(),
        ". The loop \"lawnmower\" fits this board");
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string> LoopKindNames() {
  return {"lawnmower", "maze", "bfs-maze"};
}

absl::StatusOr<LoopKind> ParseLoopKind(absl::string_view name) {
  const std::string word =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
  const std::vector<std::string> names = LoopKindNames();
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<LoopKind>(found - names.begin());
  return absl::InvalidArgumentError(absl::StrCat("there is no loop called ",
                                                 Quote(name), ". ",
                                                 SuggestChoice(word, names)));
}

absl::StatusOr<Loop> FitLoop(LoopKind kind, const Position& position,
                             Random random) {
  RETURN_IF_ERROR(CheckBoard(kind, position));
  const Growth growth =
      kind == LoopKind::kMaze ? Growth::kPrim : Growth::kBreadthFirst;
  std::optional<Loop> loop =
      kind == LoopKind::kLawnmower
          ? FitLawnmower(position.grid(), position.player())
          : FitMaze(position.grid(), position.player(), growth, random);
  if (loop.has_value()) return *std::move(loop);
  return absl::FailedPreconditionError(absl::StrCat(
      "found no ", LoopKindNames()[static_cast<int>(kind)],
      " loop that has this snake in order, so following one could crash it",
      kAlternative));
}

}  // namespace snakepit
