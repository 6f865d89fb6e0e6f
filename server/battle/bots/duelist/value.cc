#include "server/battle/bots/duelist/value.h"

#include <algorithm>
#include <cstdlib>

namespace snakepit::battle::duelist {
namespace {

// These were tuned in duels between versions of the bot, by nudging all at once
// and keeping what won. No other bot took part.
constexpr int kCell = 10;
constexpr int kHazardCell = -7;
constexpr int kFood = 15;
constexpr int kFoodNearness = 10;
constexpr int kTrapped = -550;
constexpr int kHunger = -14;
constexpr int kLonger = 60;
constexpr int kNearSegment = 160;
constexpr int kFarSegment = 60;
constexpr int kRemovedRival = 1500;

// Territory counts as a share of the board, in cells of 11x11.
constexpr int kUsualArea = 11 * 11;
// Food that is further away is as good as none.
constexpr int kFoodHorizon = 12;
// A snake starts to worry when it would arrive at food with less health.
constexpr int kComfortableHealth = 30;
// Beyond this difference in length, a segment counts for less.
constexpr int kNearLengths = 4;

int Prospects(const Position& position, int seat, const Territory& territory) {
  const Snake& snake = position.snake(seat);
  int value = (kCell * territory.cells + kHazardCell * territory.hazards) *
                  kUsualArea / position.board().area() +
              (territory.is_trapped ? kTrapped : 0);
  if (IsConstrictor(position.mode())) return value;

  const int to_food =
      territory.food == 0 ? 2 * kFoodHorizon : territory.food_distance;
  const int damage = position.hazard_damage() *
                     position.HazardsAt(position.board().CellAt(snake.head()));
  const int spare_health = snake.health() - to_food - 2 * damage;
  value += kHunger * std::max(0, kComfortableHealth - spare_health);
  // Alone, a snake gains nothing by growing.
  if (position.seats() == 1) return value;
  return value + kFood * std::min(territory.food, 4) +
         kFoodNearness * std::max(0, kFoodHorizon - to_food);
}

int ValueOfLead(int segments) {
  const int near = std::clamp(segments, -kNearLengths, kNearLengths);
  return kLonger * std::clamp(segments, -1, 1) + kNearSegment * near +
         kFarSegment * (segments - near);
}

}  // namespace

int Estimate(const Position& position, int seat,
             const Territories& territories) {
  const int own = Prospects(position, seat, territories[seat]);
  const int rivals = position.living() - 1;
  if (rivals == 0) return own;
  int against_rivals = 0;
  for (int other = 0; other < position.seats(); ++other) {
    if (other == seat || !position.snake(other).is_alive()) continue;
    against_rivals += ValueOfLead(position.snake(seat).length() -
                                  position.snake(other).length()) -
                      Prospects(position, other, territories[other]);
  }
  return own + against_rivals / rivals - kRemovedRival * (rivals - 1);
}

}  // namespace snakepit::battle::duelist
