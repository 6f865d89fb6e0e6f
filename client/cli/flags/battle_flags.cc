#include "client/cli/flags/battle_flags.h"

#include <algorithm>
#include <utility>

#include "client/cli/base/text.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {

void BattleFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--mode", "MODE",
        "standard (default), royale, constrictor, wrapped, wrapped_constrictor "
        "or solo",
        &mode_},
       {"--map", "NAME",
        "One that snakepit maps lists (default: the mode's own)", &map_},
       {"--size", "WxH",
        "An odd square, 7 to 25 a side (default 11x11, or the map's)", &size_},
       numbers_.Make("--seats", "N",
                     "Snakes in a game, 1 to 16 (default: all bots); with more "
                     "bots, a round "
                     "robin"),
       {"--position", "FILE", "Play on from this Battlesnake /move request",
        &position_},
       numbers_.Make("--max-turns", "N",
                     "Turns after which the survivors draw (default none)"),
       numbers_.Make("--minimum-food", "N",
                     "Food that is kept on the board (default 1)"),
       numbers_.Make("--food-chance", "PERCENT",
                     "Of more food in a turn (default 15)"),
       numbers_.Make(
           "--hazard-damage", "N",
           "Health that a hazard takes; below 0 it heals (default 14)"),
       numbers_.Make("--shrink-interval", "N",
                     "In royale and on some maps, turns between changes of the "
                     "hazards (default 25)")});
}

void BattleFlags::AddBesideSolo(std::vector<Flag>& flags) {
  std::vector<Flag> own;
  AddTo(own);
  for (Flag& flag : own) {
    if (flag.name == "--size" || flag.name == "--seats") continue;
    flag.help += "; for a battle";
    flags.push_back(std::move(flag));
  }
}

absl::StatusOr<v1::BattleRules> BattleFlags::ReadBeside(v1::Rules solo) const {
  ASSIGN_OR_RETURN(v1::BattleRules rules, Read());
  if (solo.has_width()) rules.set_width(solo.width());
  if (solo.has_height()) rules.set_height(solo.height());
  solo.clear_width();
  solo.clear_height();
  if (solo.ByteSizeLong() == 0) return rules;
  return absl::InvalidArgumentError(
      "of the flags for a solo game's rules, a battle takes only --size");
}

absl::StatusOr<v1::BattleRules> BattleFlags::Read() const {
  v1::BattleRules rules;
  RETURN_IF_ERROR(numbers_.SetIn(rules));
  if (mode_.has_value()) {
    ASSIGN_OR_RETURN(const std::string mode,
                     ParseChoice("--mode", *mode_,
                                 {"standard", "royale", "constrictor",
                                  "wrapped", "wrapped_constrictor", "solo"}));
    rules.set_mode(*client::ModeNamed(mode));
  }
  // A proto string cannot carry bytes that are not UTF-8.
  if (map_.has_value()) rules.set_map(Printable(*map_));
  if (size_.has_value()) {
    ASSIGN_OR_RETURN(const Size size, ParseSize(*size_));
    rules.set_width(size.width);
    rules.set_height(size.height);
  }
  if (!position_.has_value()) return rules;
  if (!position_text_.has_value()) {
    ASSIGN_OR_RETURN(
        position_text_,
        client::ReadTextFile(*position_, client::kMaxMoveRequestBytes));
  }
  return client::ParseMoveRequest(*position_, *position_text_, rules);
}

absl::Status BattleFlags::BlamePosition(const absl::Status& status) const {
  if (!position_text_.has_value()) return status;
  return client::BlameMoveRequest(*position_, *position_text_, status);
}

std::vector<std::string> FillSeats(std::vector<std::string> rivals,
                                   const v1::BattleRules& rules) {
  // The server refuses more.
  constexpr size_t kTooManySeats = 100;
  const size_t seats = std::min<size_t>(
      rules.has_start() ? rules.start().snakes_size() : rules.seats(),
      kTooManySeats);
  for (size_t i = 0; !rivals.empty() && rivals.size() + 1 < seats; ++i)
    rivals.push_back(rivals[i]);
  return rivals;
}

absl::Status TakeSize(v1::Rules solo, v1::BattleRules& rules) {
  if (solo.has_width()) rules.set_width(solo.width());
  if (solo.has_height()) rules.set_height(solo.height());
  solo.clear_width();
  solo.clear_height();
  if (solo.ByteSizeLong() == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "of the flags for a solo game's rules, a battle takes only --size");
}

}  // namespace snakepit::cli
