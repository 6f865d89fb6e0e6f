#include <algorithm>
#include <array>
#include <cmath>

#include "server/tools/champion_train/training.h"

namespace snakepit::champion {

// Simultaneous perturbation, after Spall. At each apple the search runs with
// every weight nudged one way, and then the other. The weights move toward the
// side whose best route the value prefers, which no luck can blur.
Weights TrainSteps(const Course& course, int games, Random& random) {
  constexpr StepWeights kNudges = {14, 10, 16, 14, 14, 14, 10, 18, 18, 14,
                                   16, 16, 14, 14, 5,  32, 40, 30, 40};
  constexpr double kRate = 0.01;
  // One side may find no route at all.
  constexpr double kMostSteps = 8;
  const Weights& start = *course.planning.weights;
  Weights weights = start;
  Course trial = course;
  trial.planning.weights = &weights;
  TrainingBoard board(trial);
  std::array<std::array<double, kStepFeatureCount>, kKnotCount> shifts = {};
  StepWeights nudges = {};
  const auto set_weights = [&](int sign) {
    for (int knot = 0; knot < kKnotCount; ++knot) {
      for (int i = 0; i < kStepFeatureCount; ++i)
        weights[knot].step[i] = start[knot].step[i] +
                                std::lround(shifts[knot][i]) + sign * nudges[i];
    }
  };
  for (int game = 0; game < games; ++game) {
    Playout playout = board.Start(random);
    for (int length = course.first_length; length < course.cells(); ++length) {
      const Cell apple =
          board.Draw(random, [&](Cell cell) { return !playout.Holds(cell); });
      for (int i = 0; i < kStepFeatureCount; ++i)
        nudges[i] = random.Below(2) == 0 ? kNudges[i] : -kNudges[i];
      double excess = 0;
      for (const int sign : {1, -1}) {
        set_weights(sign);
        excess += sign * board.CostOf(playout, apple);
      }
      const double pull = kRate * (games - game) / games *
                          std::clamp(excess, -kMostSteps, kMostSteps);
      for (int knot = 0; knot < kKnotCount; ++knot) {
        for (int i = 0; i < kStepFeatureCount; ++i)
          shifts[knot][i] -= course.Share(knot, length) * pull * nudges[i];
      }
      set_weights(0);
      board.Play(playout, apple);
    }
  }
  return weights;
}

}  // namespace snakepit::champion
