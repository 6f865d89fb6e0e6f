#include <algorithm>
#include <array>
#include <cmath>

#include "server/tools/champion_train/training.h"

namespace snakepit::champion {
namespace {

// The steps of one game, shared out among the knots that they are owed to.
std::array<double, kKnotCount> CostsByKnot(const Course& course,
                                           Random& random) {
  TrainingBoard board(course);
  std::array<double, kKnotCount> costs = {};
  Playout playout = board.Start(random);
  for (int length = course.first_length; length < course.cells(); ++length) {
    board.Play(playout, board.Draw(random, [&](Cell cell) {
      return !playout.Holds(cell);
    }));
    // A choice is paid for over the next few apples.
    const int chosen_at = std::max(0, length - course.side() / 4);
    for (int knot = 0; knot < kKnotCount; ++knot)
      costs[knot] += course.Share(knot, chosen_at) * playout.steps;
  }
  return costs;
}

}  // namespace

// Simultaneous perturbation, after Spall: each game nudges every weight up or
// down, and the weights move toward the nudges of games that were short.
Weights TrainSteps(const Course& course, int games, Random& random) {
  Weights weights = *course.planning.weights;
  constexpr StepWeights kNudges = {14, 10, 16, 14, 14, 14, 10, 18, 18, 14,
                                   16, 16, 14, 14, 5,  32, 40, 30, 40};
  constexpr double kRate = 0.025;
  constexpr int kWarmUp = 30;
  std::array<std::array<double, kStepFeatureCount>, kKnotCount> shifts = {};
  std::array<double, kKnotCount> means = {};
  std::array<double, kKnotCount> variances = {};
  for (int game = 0; game < games; ++game) {
    std::array<StepWeights, kKnotCount> nudges;
    Weights nudged = weights;
    for (int knot = 0; knot < kKnotCount; ++knot) {
      for (int i = 0; i < kStepFeatureCount; ++i) {
        nudges[knot][i] = random.Below(2) == 0 ? kNudges[i] : -kNudges[i];
        nudged[knot].step[i] += nudges[knot][i] + std::lround(shifts[knot][i]);
      }
    }
    Course trial = course;
    trial.planning.weights = &nudged;
    const auto costs = CostsByKnot(trial, random);
    const double memory = std::min(game + 1, 100);
    for (int knot = 0; knot < kKnotCount; ++knot) {
      const double excess = game == 0 ? 0 : costs[knot] - means[knot];
      means[knot] += (costs[knot] - means[knot]) / memory;
      variances[knot] += (excess * excess - variances[knot]) / memory;
      if (game < kWarmUp) continue;
      const double pull = kRate * (games - game) / games * excess /
                          std::sqrt(variances[knot] + 1);
      // What helps at one knot mostly helps at the next.
      for (int other = std::max(0, knot - 1);
           other < std::min(knot + 2, kKnotCount); ++other) {
        for (int i = 0; i < kStepFeatureCount; ++i)
          shifts[other][i] -=
              (other == knot ? 1 : 0.4) * pull * nudges[knot][i];
      }
    }
  }
  for (int knot = 0; knot < kKnotCount; ++knot) {
    for (int i = 0; i < kStepFeatureCount; ++i)
      weights[knot].step[i] += std::lround(shifts[knot][i]);
  }
  return weights;
}

}  // namespace snakepit::champion
