#include "client/cli/flags/rules_flags.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/files/map_file.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/formats.h"

namespace snakepit::cli {
namespace {

// Several times a 128x128 map in UTF-16.
constexpr size_t kMaxMapBytes = size_t{256} << 10;

absl::StatusOr<v1::Position> ReadStartFlag(const std::string& value) {
  constexpr size_t kMaxStartBytes = size_t{4} << 20;
  std::string text = value;
  if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(value), "{")) {
    ASSIGN_OR_RETURN(text, client::ReadTextFile(value, kMaxStartBytes));
  }
  absl::StatusOr<v1::Position> start = client::ParseStart(text);
  if (start.ok()) return start;
  return absl::InvalidArgumentError(
      absl::StrCat("--start ", Quoted(value),
                   " is not a position: ", start.status().message()));
}

}  // namespace

void RulesFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--size", "WxH", "The board, 4 to 128 a side (default 18x18)", &size_},
       numbers_.Make("--walls", "N", "Random walls, different in each game",
                     "random_walls"),
       {"--map", "FILE", "The board as rows of # (wall) and . (open)", &map_},
       {"--start", "JSON",
        R"(The position to start from, or a file with it: {"snakes":[[[3,2],[2,2]]],"apples":[[5,5]]})",
        &start_},
       numbers_.Make("--apples", "N", "Apples on the board (default 1)",
                     "apple_count"),
       {"--rival", "BOT",
        "A built-in bot that drives a second snake, such as greedy", &rival_},
       numbers_.Make(
           "--starve-steps", "N",
           "Steps without an apple that end a game (default 10 x cells)"),
       numbers_.Make("--max-steps", "N",
                     "Steps that end a game (default none)")});
}

absl::StatusOr<v1::Rules> RulesFlags::ReadBoard() const {
  v1::Rules rules;
  if (map_.has_value()) {
    ASSIGN_OR_RETURN(auto text, client::ReadTextFile(*map_, kMaxMapBytes));
    const absl::StatusOr<v1::Rules> map = ParseMap(text);
    if (!map.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the map ", Quoted(*map_), ": ", map.status().message()));
    }
    rules = *map;
  }
  if (size_.has_value()) {
    ASSIGN_OR_RETURN(auto size, ParseSize(*size_));
    if (map_.has_value() &&
        (size.width != rules.width() || size.height != rules.height())) {
      return absl::InvalidArgumentError(
          absl::StrCat("--size is ", Quoted(*size_), ", but the map is ",
                       rules.width(), "x", rules.height()));
    }
    rules.set_width(size.width);
    rules.set_height(size.height);
  }
  return rules;
}

absl::StatusOr<v1::Rules> RulesFlags::Read() const {
  ASSIGN_OR_RETURN(auto rules, ReadBoard());
  RETURN_IF_ERROR(numbers_.SetIn(rules));
  if (start_.has_value()) {
    ASSIGN_OR_RETURN(*rules.mutable_start(), ReadStartFlag(*start_));
  }
  if (rival_.has_value()) {
    ASSIGN_OR_RETURN(auto rival, ParseBot(*rival_));
    *rules.mutable_rival() = rival;
  }
  return rules;
}

void SeedFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--seeds", "RANGES",
        "The games to play, as in 1-100,7000 (default 1-100)", &seeds_},
       {"--hidden-seeds", "N", "Play N games on seeds that the server draws",
        &hidden_seeds_}});
}

absl::StatusOr<v1::Seeds> SeedFlags::Read() const {
  if (seeds_.has_value() && hidden_seeds_.has_value()) {
    return absl::InvalidArgumentError(
        "give --seeds or --hidden-seeds, not both");
  }
  if (seeds_.has_value()) return ParseSeeds(*seeds_);
  v1::Seeds seeds;
  if (hidden_seeds_.has_value()) {
    ASSIGN_OR_RETURN(auto count,
                     ParseNumber("--hidden-seeds", *hidden_seeds_, 1));
    seeds.set_hidden_count(count);
  }
  return seeds;
}

}  // namespace snakepit::cli
