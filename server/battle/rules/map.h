// A map says where snakes start, and where food and hazards appear. Each is a
// file in maps/ that registers itself, and every tool then plays it:
//
//   const bool kHasDiagonal = AddMap({
//       .name = "diagonal",
//       .summary = "A line of hazards.",
//       .lay_out = [](Stage& stage) {
//         LayOutUsualStart(stage);
//         stage.AddHazardsWhere([](Point at) { return at.x == at.y; });
//       }});
//
// docs/maps.md describes the maps that there are.

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_MAP_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_MAP_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/battle/rules/position.h"
#include "server/battle/rules/rules.h"
#include "server/common/random.h"

namespace snakepit::battle {

// What a map works on. After a turn, the position has that turn's number.
struct Stage {
  Position position;
  // Only the start draws from the first, so that a game is the same whether its
  // start was drawn or given.
  Random start_random;
  Random food_random;
  Random hazard_random;
  int seats;
  uint32_t minimum_food;
  int food_chance;
  uint32_t shrink_interval;

  const Board& board() const { return position.board(); }

  // Returns the points for which `is_wanted` holds, in row-major order.
  template <typename Predicate>
  std::vector<Point> PointsWhere(Predicate is_wanted) const {
    std::vector<Point> points;
    for (int y = 0; y < board().height(); ++y) {
      for (int x = 0; x < board().width(); ++x) {
        if (is_wanted(Point{x, y})) points.push_back({x, y});
      }
    }
    return points;
  }

  template <typename Predicate>
  void AddHazardsWhere(Predicate is_wanted) {
    for (const Point point : PointsWhere(is_wanted))
      position.AddHazard(board().CellAt(point));
  }

  bool HasHazard(Point point) const {
    return position.HazardsAt(board().CellAt(point)) > 0;
  }
};

// What it must remember, it captures by value, since games are copied.
using Update = std::function<void(Stage&)>;

// These are the parts of the map `standard`.
void LayOutUsualStart(Stage& stage);
void AddUsualFood(Stage& stage);

struct Size {
  int width;
  int height;

  friend bool operator==(Size, Size) = default;
};

struct Map {
  std::string name;
  std::string summary;
  // If there are none: any odd square from 7 to 25, or any given position.
  std::vector<Size> sizes = {};
  uint32_t most_seats = kMaxSeats;
  // Fills an empty board, unless a position is given.
  Update lay_out = LayOutUsualStart;
  // Runs after each turn that does not end the battle.
  Update add_food = AddUsualFood;
  // If it is set, it sees the first position, which may be one from the middle
  // of a game. It returns what runs after add_food.
  std::function<Update(Stage&)> begin_hazards = nullptr;
  // Whether it gives its only snake a new start when no food is left.
  bool moves_snake = false;
};

// Call it only to initialize a constant at namespace scope. Returns true.
bool AddMap(Map map);

// By name.
const std::map<std::string, Map>& Maps();

// The rules must name a map that there is, or none.
const Map& MapOf(const Rules& rules);

// Returns "7x7, 11x11 or 19x19", or the like.
std::string DescribeSizes(const Map& map);

// Returns the hazards of the mode royale on another map, which they replace.
Update BeginRoyaleOverMap(Stage& stage);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_MAP_H_
