// Least-squares temporal differences (Boyan's LSTD(lambda)) on forks.

#include <Eigen/LU>
#include <cmath>

#include "server/tools/champion_train/forks.h"
#include "server/tools/champion_train/training.h"

namespace snakepit::champion {
namespace {

constexpr int kUnknowns = kKnotCount * kFeatureCount;

// Linear equations for the value weights.
struct Equations {
  Eigen::MatrixXd left = Eigen::MatrixXd::Zero(kUnknowns, kUnknowns);
  Eigen::VectorXd right = Eigen::VectorXd::Zero(kUnknowns);
};

Eigen::VectorXd Difference(const Course& course, const Twins& twins) {
  Eigen::VectorXd difference = Eigen::VectorXd::Zero(kUnknowns);
  if (twins.length == course.cells()) return difference;
  for (int knot = 0; knot < kKnotCount; ++knot) {
    const double share = course.Share(knot, twins.length - 1) / kFeatureUnit;
    for (int i = 0; i < kFeatureCount; ++i)
      difference[knot * kFeatureCount + i] =
          share * (twins.fork->features[i] - twins.game->features[i]);
  }
  return difference;
}

void AddFork(const Course& course, const Fork& fork, Equations& equations) {
  Eigen::VectorXd change = Eigen::VectorXd::Zero(kUnknowns);
  double extra_steps = 0;
  for (size_t i = 1; i < fork.size(); ++i) {
    const double fade = std::pow(kLambda, i - 1);
    change +=
        fade * (Difference(course, fork[i - 1]) - Difference(course, fork[i]));
    extra_steps += fade * fork[i].extra_steps;
  }
  const Eigen::VectorXd start = Difference(course, fork.front());
  equations.left.noalias() += start * change.transpose();
  equations.right += start * extra_steps;
}

}  // namespace

Weights TrainValue(const Course& course, int games, Random& random) {
  // Pulls toward the old weights, and toward those of the next knot.
  constexpr double kRidge = 20;
  constexpr double kSmoothing = 20;
  Weights weights = *course.planning.weights;
  // A network belongs to the old weights.
  Course linear = course;
  linear.planning.net = nullptr;
  Equations equations;
  for (int game = 0; game < games; ++game) {
    for (const Fork& fork : PlayForks(linear, random))
      AddFork(course, fork, equations);
  }
  for (int i = 0; i < kUnknowns; ++i) {
    equations.left(i, i) += kRidge;
    equations.right[i] += kRidge *
                          weights[i / kFeatureCount].value[i % kFeatureCount] /
                          kWeightUnit;
    if (const int next = i + kFeatureCount; next < kUnknowns) {
      equations.left(i, i) += kSmoothing;
      equations.left(next, next) += kSmoothing;
      equations.left(i, next) -= kSmoothing;
      equations.left(next, i) -= kSmoothing;
    }
  }
  const Eigen::VectorXd solution = equations.left.lu().solve(equations.right);
  for (int i = 0; i < kUnknowns; ++i)
    weights[i / kFeatureCount].value[i % kFeatureCount] =
        std::lround(solution[i] * kWeightUnit);
  return weights;
}

}  // namespace snakepit::champion
