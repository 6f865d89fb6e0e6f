#include "client/cli/flags/battle_flags.h"

#include "client/cli/flags/flag_values.h"
#include "client/cpp/base/text_file.h"
#include "server/base/status_macros.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {

void BattleFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--mode", "MODE", "standard (default), royale, constrictor or wrapped",
        &mode_},
       {"--size", "WxH", "An odd square, 7 to 25 a side (default 11x11)",
        &size_},
       {"--seats", "N",
        "Snakes in a game, 1 to 8 (default: all bots); with more bots, a round "
        "robin",
        &seats_},
       {"--position", "FILE", "Play on from this Battlesnake /move request",
        &position_},
       {"--max-turns", "N",
        "Turns after which the survivors draw (default none)", &max_turns_},
       {"--minimum-food", "N", "Food that is kept on the board (default 1)",
        &minimum_food_},
       {"--food-chance", "PERCENT", "Of more food in a turn (default 15)",
        &food_chance_},
       {"--hazard-damage", "N", "Health that a hazard takes (default 14)",
        &hazard_damage_},
       {"--shrink-interval", "N",
        "In royale, turns between advances of the hazards (default 25)",
        &shrink_interval_}});
}

absl::StatusOr<v1::BattleRules> BattleFlags::Read() const {
  using Rules = v1::BattleRules;
  Rules rules;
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
  RETURN_IF_ERROR(SetNumber("--seats", seats_, rules, &Rules::set_seats));
  RETURN_IF_ERROR(
      SetNumber("--max-turns", max_turns_, rules, &Rules::set_max_turns));
  RETURN_IF_ERROR(SetNumber("--minimum-food", minimum_food_, rules,
                            &Rules::set_minimum_food));
  RETURN_IF_ERROR(
      SetNumber("--food-chance", food_chance_, rules, &Rules::set_food_chance));
  RETURN_IF_ERROR(SetNumber("--hazard-damage", hazard_damage_, rules,
                            &Rules::set_hazard_damage));
  RETURN_IF_ERROR(SetNumber("--shrink-interval", shrink_interval_, rules,
                            &Rules::set_shrink_interval));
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
