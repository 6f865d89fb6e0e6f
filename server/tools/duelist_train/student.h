// The duelist's network while it learns, in floating point.
//
// Each measure lights three inputs: that of its range in this kind of game,
// that of its range in any kind, and one that rises with the range. So a lesson
// also teaches other kinds and nearby ranges. ValueNet holds their sums.

#ifndef SNAKEPIT_SERVER_TOOLS_DUELIST_TRAIN_STUDENT_H_
#define SNAKEPIT_SERVER_TOOLS_DUELIST_TRAIN_STUDENT_H_

#include <array>
#include <span>
#include <vector>

#include "server/solo/nn/sparse_learner.h"
#include "server/tools/duelist_train/self_play.h"

namespace snakepit::battle::duelist {

class Student {
 public:
  Student(bool is_crowd, Random& random, Crew& crew);

  // Learns from one batch, and returns its mean squared error.
  double Learn(std::span<const Lesson> lessons, double rate);
  void Export(ValueNet& net) const;

 private:
  std::array<Activation, 3> InputsFor(int kind, int measure, int input) const;

  Features ends_;  // As Describe gives them.
  SparseLearner learner_;
  std::vector<Activation> inputs_;
};

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_TOOLS_DUELIST_TRAIN_STUDENT_H_
