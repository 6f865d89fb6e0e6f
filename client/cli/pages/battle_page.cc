#include "client/cli/pages/battle_page.h"

#include <algorithm>
#include <vector>

#include "client/cli/pages/page_data.h"

namespace snakepit::cli {
namespace {

// Leaves out what the page can take from the position before: the hazards if
// they are the same, a snake that was dead, and all of a body but its head.
nlohmann::json ChangeJson(const v1::BattlePosition& before,
                          v1::BattlePosition position) {
  const bool has_same_hazards =
      std::ranges::equal(before.hazards(), position.hazards(),
                         [](const v1::Point& one, const v1::Point& other) {
                           return one.x() == other.x() && one.y() == other.y();
                         });
  if (has_same_hazards) position.clear_hazards();
  std::vector<int> lengths;
  for (v1::BattleSnake& snake : *position.mutable_snakes()) {
    lengths.push_back(snake.body_size());
    snake.mutable_body()->DeleteSubrange(1, snake.body_size() - 1);
  }
  position.clear_width();
  position.clear_height();
  nlohmann::json change = MessageJson(position);
  if (has_same_hazards) change["sameHazards"] = true;
  for (int seat = 0; seat < position.snakes_size(); ++seat) {
    nlohmann::json& snake = change["snakes"][seat];
    snake["length"] = lengths[seat];
    if (before.snakes(seat).cause() != v1::DEATH_CAUSE_UNSPECIFIED)
      snake.clear();
  }
  return change;
}

}  // namespace

std::string BattleHtml(const v1::BattleReplay& replay,
                       const client::BattleTrace& trace,
                       uint32_t first_turn_shown) {
  nlohmann::json data = {{"replay", MessageJson(replay)},
                         {"firstTurnShown", first_turn_shown}};
  data["positions"].push_back(MessageJson(trace.positions.front()));
  for (size_t i = 1; i < trace.positions.size(); ++i) {
    data["positions"].push_back(
        ChangeJson(trace.positions[i - 1], trace.positions[i]));
  }
  for (const v1::SeatEnding& ending : trace.endings)
    data["endings"].push_back(MessageJson(ending));
  return FillTemplate(BattleTemplate(), data);
}

}  // namespace snakepit::cli
