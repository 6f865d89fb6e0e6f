// What several maps are made of.

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_MAP_PARTS_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_MAP_PARTS_H_

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string_view>
#include <vector>

#include "server/battle/rules/map.h"

namespace snakepit::battle {

void Shuffle(std::span<Point> points, Random& random);
// There must be one.
inline Point Pick(std::span<const Point> points, Random& random) {
  return points[random.Below(points.size())];
}

// The moves between two points, for a snake and for a king in chess.
inline int StepsApart(Point a, Point b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}
inline int RingsApart(Point a, Point b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

// The cells from (left, top) to (right, bottom), both included.
struct Rectangle {
  int left;
  int right;
  int top;
  int bottom;

  // Returns the smallest that holds the points. With none, it holds nothing.
  static Rectangle Around(std::span<const Point> points);

  bool Contains(Point at) const {
    return at.x >= left && at.x <= right && at.y >= top && at.y <= bottom;
  }
};

// Starts each seat's snake on the next of `heads`.
void PlaceSnakes(Stage& stage, std::span<const Point> heads);
// Goes round the quadrants from a random one, and takes a random cell of each.
void PlaceSnakesInQuadrants(Stage& stage,
                            std::vector<std::vector<Point>> quadrants);
void PlaceUsualSnakes(Stage& stage);
// Puts a food near each snake and one in the middle, but none on a hazard.
void PlaceFirstFood(Stage& stage);

// As AddUsualFood, but never on a hazard.
void AddFoodOffHazards(Stage& stage);

// Returns whether `is_near` holds for a segment of any snake, and that
// segment's number. A removed snake counts where it last lay.
bool AnySegment(const Position& position,
                const std::function<bool(Point, size_t)>& is_near);

// A board as text: a line for each row, with a space between its marks.
class Picture {
 public:
  // The text must outlive the picture.
  explicit Picture(std::string_view text);

  Size size() const;
  // Returns the cells that have one of the marks, in row-major order.
  std::vector<Point> PointsOf(std::string_view marks) const;
  // Adds a hazard for each #, and two for each %.
  void PaintHazards(Stage& stage) const;

 private:
  std::vector<std::string_view> rows_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_MAP_PARTS_H_
