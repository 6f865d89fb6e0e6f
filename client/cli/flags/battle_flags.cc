#include "client/cli/flags/battle_flags.h"

#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {

void BattleFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--mode", "MODE", "standard (default), royale, constrictor or wrapped",
        &mode_},
       {"--size", "WxH", "An odd square, 7 to 25 a side (default 11x11)",
        &size_},
       numbers_.Make("--seats", "N",
                     "Snakes in a game, 1 to 8 (default: all bots); with more "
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
       numbers_.Make("--hazard-damage", "N",
                     "Health that a hazard takes (default 14)"),
       numbers_.Make(
           "--shrink-interval", "N",
           "In royale, turns between advances of the hazards (default 25)")});
}

absl::StatusOr<v1::BattleRules> BattleFlags::Read() const {
  v1::BattleRules rules;
  RETURN_IF_ERROR(numbers_.SetIn(rules));
  if (mode_.has_value()) {
    ASSIGN_OR_RETURN(
        const std::string mode,
        ParseChoice("--mode", *mode_,
                    {"standard", "royale", "constrictor", "wrapped"}));
    rules.set_mode(*client::ModeNamed(mode));
  }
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

}  // namespace snakepit::cli
