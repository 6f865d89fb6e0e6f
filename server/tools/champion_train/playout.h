// Games for training, reduced to what the champion's planner sees.

#ifndef SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_PLAYOUT_H_
#define SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_PLAYOUT_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/common/random.h"
#include "server/solo/bots/champion/planner.h"

namespace snakepit::champion {

// What the value sees of a position.
struct Sight {
  struct Tally {
    uint16_t pattern;
    uint16_t count;
  };

  Features features;
  std::vector<Tally> tallies;
};

// A game just after an apple.
struct Playout {
  // Tail first.
  std::vector<Cell> body;
  Witness witness;
  std::shared_ptr<const Sight> sight;
  // For each cell, how much further than average an apple there would be, and
  // the pattern of that wait.
  std::vector<float> luck;
  std::vector<int> waits;
  // The steps that the last apple took, less most of its luck, and its pattern.
  double steps = 0;
  int wait = 0;

  bool Holds(Cell cell) const {
    return std::ranges::find(body, cell) != body.end();
  }
};

// An empty board, and how the champion plans on it.
struct Course {
  Grid grid;
  bool is_two_way;
  Planning planning;
  // The snake's length where the course begins.
  int first_length;

  int cells() const { return grid.area(); }
  int side() const { return MeanSide(grid); }
  // Returns how much `knot` counts for a snake of `length`.
  double Share(int knot, int length) const;
};

// Plays playouts on one course.
class TrainingBoard {
 public:
  // The course must outlive it.
  explicit TrainingBoard(const Course& course);

  Playout Start(Random& random);

  template <typename Predicate>
  Cell Draw(Random& random, Predicate is_wanted) const {
    for (;;) {
      const Cell cell = random.Below(streets_.grid().size());
      if (streets_.IsStreet(cell) && is_wanted(cell)) return cell;
    }
  }

  // Returns the steps that the planner expects its best route to cost in all.
  // They are many if it finds none.
  double CostOf(const Playout& playout, Cell apple);
  // Eats `apple` as the champion would.
  void Play(Playout& playout, Cell apple);
  // Eats the apple of the last call of Play by one of its next best routes.
  // `playout` must be as it was before that call. Returns false without one.
  bool PlayAnotherRoute(Playout& playout, Cell apple, Random& random);

 private:
  bool Take(Playout& playout, Route route, Cell apple);
  void Eat(Playout& playout, Route route, Cell apple);

  const Course& course_;
  Streets streets_;
  Planner planner_;
  Timetable timetable_;
  Survey survey_;
  Patterns patterns_;
  Witness proof_;
  std::span<const RankedRoute> other_routes_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_PLAYOUT_H_
