#include "server/battle/rules/game.h"

#include <cassert>
#include <string>
#include <string_view>

namespace snakepit::battle {
namespace {

// A stream's tag is its name in ASCII.
constexpr Random NamedStream(uint64_t seed, std::string_view name) {
  uint64_t tag = 0;
  for (const char letter : name) tag = tag << 8 | static_cast<uint8_t>(letter);
  return DeriveStream(seed, static_cast<Stream>(tag));
}

}  // namespace

Game::Game(const Rules& rules, uint64_t seed)
    : map_(&MapOf(rules)),
      stage_{.position = Position(rules),
             .start_random = NamedStream(seed, "start"),
             .food_random = NamedStream(seed, "food"),
             .hazard_random = NamedStream(seed, "hazards"),
             .seats = static_cast<int>(rules.seats),
             .minimum_food = rules.minimum_food,
             .food_chance = static_cast<int>(rules.food_chance),
             .shrink_interval = rules.shrink_interval},
      max_turns_(MostTurns(rules)) {
  if (!rules.start.has_value()) {
    map_->lay_out(stage_);
    if (IsConstrictor(rules.mode)) stage_.position.ClearFood();
  }
  if (rules.mode == Mode::kRoyale && !rules.map.empty())
    royale_over_map_ = BeginRoyaleOverMap(stage_);
  if (map_->begin_hazards) move_hazards_ = map_->begin_hazards(stage_);
}

void Game::Play(const Moves& moves) {
  assert(!is_over());
  stage_.position.Play(moves);
  ++turns_played_;
  if (position().IsDecided()) return;
  if (royale_over_map_) royale_over_map_(stage_);
  map_->add_food(stage_);
  if (move_hazards_) move_hazards_(stage_);
}

void Game::Play(const Moves& moves, const MapChange& change) {
  assert(!is_over());
  Position& position = stage_.position;
  position.Play(moves);
  ++turns_played_;
  if (!change.snake.empty() && position.snake(0).is_alive())
    position.RestartSnake(change.snake);
  for (const auto& [cell, has_food, hazards] : change.cells) {
    position.SetHazards(cell, hazards);
    if (!has_food) {
      position.RemoveFood(cell);
    } else if (!position.HasFood(cell) && position.SeatAt(cell) == kNobody) {
      position.AddFood(cell);
    }
  }
}

Random SeatStream(uint64_t seed, int seat) {
  return NamedStream(seed, "seat" + std::to_string(seat));
}

}  // namespace snakepit::battle
