// Games for training, reduced to what the champion's planner sees.

#ifndef SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_PLAYOUT_H_
#define SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_PLAYOUT_H_

#include <algorithm>
#include <span>
#include <vector>

#include "server/common/random.h"
#include "server/solo/bots/champion/planner.h"

namespace snakepit::champion {

// A game just after an apple.
struct Playout {
  // Tail first.
  std::vector<Cell> body;
  Witness witness;
  Features features = {};
  // For each cell, how much further than average an apple there would be.
  std::vector<float> luck;
  // The steps that the last apple took, less most of its luck.
  double steps = 0;

  bool Holds(Cell cell) const {
    return std::ranges::find(body, cell) != body.end();
  }
};

// An empty board, and how the champion plans on it.
struct Course {
  int side;
  bool is_two_way;
  Planning planning;

  // Returns how much `knot` counts for a snake of `length`.
  double Share(int knot, int length) const;
};

// Plays playouts on one course.
class TrainingBoard {
 public:
  // The course's weights must outlive it.
  explicit TrainingBoard(const Course& course);

  Playout Start();

  template <typename Predicate>
  Cell Draw(Random& random, Predicate is_wanted) const {
    for (;;) {
      const Cell cell = random.Below(streets_.grid().size());
      if (streets_.IsStreet(cell) && is_wanted(cell)) return cell;
    }
  }

  // Eats `apple` as the champion would. The board must not be full afterwards.
  void Play(Playout& playout, Cell apple);
  // Eats the apple of the last call of Play by one of its next best routes.
  // `playout` must be as it was before that call. Returns false without one.
  bool PlayAnotherRoute(Playout& playout, Cell apple, Random& random);

 private:
  bool Take(Playout& playout, Route route, Cell apple);
  void Eat(Playout& playout, Route route, Cell apple);

  Streets streets_;
  Planner planner_;
  Timetable timetable_;
  Survey survey_;
  Witness proof_;
  std::span<const RankedRoute> other_routes_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_PLAYOUT_H_
