// Learns the champion's weights for one board size, by playing.
//
//   champion_train step|value SIDE GAMES SEED [START] > WEIGHTS
//
// `step` improves the weights that steer the beam, and `value` those that rank
// its routes. START is an earlier output; without it, training starts from
// hand-set weights. The output is a table for server/bots/champion/weights.cc.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "server/bots/champion/planner.h"
#include "server/game/random.h"
#include "server/game/rules.h"

namespace snakepit::champion {
namespace {

constexpr Breadth kBreadth = {12, 2, 3, 5};

// Hug the body and the rim; end near the empty cells.
Weights HandSet() {
  WeightSet weight_set = {};
  weight_set.step[kRouteSides] = weight_set.step[kWallSides] =
      weight_set.step[kBodySides] = 64;
  for (const int estimate : {kLoose, kStrict})
    weight_set.value[estimate * kTravelFeatureCount] = kWeightUnit / 2;
  Weights weights;
  weights.fill(weight_set);
  return weights;
}

// How much `knot` counts for a snake of `length`.
double Share(int knot, int length, int side) {
  return std::max(
      0.0, 1 - std::abs(length * (kKnotCount - 1.0) / (side * side) - knot));
}

// A game reduced to its body, tail first, and what the last apple left.
struct Playout {
  std::vector<Cell> body;
  Features features = {};
  int steps = 0;

  bool Holds(Cell cell) const {
    return std::ranges::find(body, cell) != body.end();
  }
  void Take(const RankedRoute& choice) {
    steps = static_cast<int>(choice.route.size());
    features = choice.features;
    body.insert(body.end(), choice.route.begin(), choice.route.end());
    body.erase(body.begin(), body.begin() + steps - 1);
  }
};

// An empty board on which playouts are played.
class TrainingBoard {
 public:
  TrainingBoard(int side, const Weights& weights)
      : streets_(*Streets::Lay(Position({side, side}), false)),
        planner_(streets_, weights, kBreadth),
        timetable_(streets_),
        survey_(streets_) {}

  Playout Start() const {
    const Cell tail =
        streets_.grid().CellAt({0, streets_.grid().height() / 2 | 1});
    return {.body = {tail, tail + 1, tail + 2}};
  }

  template <typename Predicate>
  Cell Draw(Random& random, Predicate is_wanted) const {
    for (;;) {
      const Cell cell = random.Below(streets_.grid().size());
      if (streets_.IsStreet(cell) && is_wanted(cell)) return cell;
    }
  }

  // Never empty: the last resort is the way along a loop.
  std::span<const RankedRoute> Rank(const Playout& playout, Cell apple) {
    const auto choices = planner_.Rank(playout.body, {&apple, 1});
    if (!choices.empty()) return choices;
    streets_.CompleteLoop(playout.body, next_);
    route_.assign(1, next_[playout.body.back()]);
    while (route_.back() != apple) route_.push_back(next_[route_.back()]);
    fallback_ = {route_, 0, Measure(playout, route_)};
    return {&fallback_, 1};
  }

  Features Measure(const Playout& playout, Route route) {
    timetable_.Set(streets_, playout.body);
    return survey_.Measure(timetable_, {}, {&route, 1})[0];
  }

  // How much further than average `apple` is from the end of the measured
  // route.
  double Luck(const Playout& playout, Cell apple) const {
    return (survey_.Steps(kLoose, 0, apple) +
            survey_.Steps(kStrict, 0, apple)) /
               2.0 -
           (playout.features[kTravel] + playout.features[kTravelFeatureCount]) /
               (2.0 * kFeatureUnit);
  }

 private:
  Streets streets_;
  Planner planner_;
  Timetable timetable_;
  Survey survey_;
  std::vector<Cell> next_;
  std::vector<Cell> route_;
  RankedRoute fallback_ = {};
};

// The steps of one game, shared out among the knots that they are owed to, less
// most of the luck of the apples.
std::array<double, kKnotCount> CostsByKnot(int side, const Weights& weights,
                                           Random& random) {
  TrainingBoard board(side, weights);
  std::array<double, kKnotCount> costs = {};
  Playout playout = board.Start();
  for (int length = 3; length < side * side; ++length) {
    const Cell apple =
        board.Draw(random, [&](Cell cell) { return !playout.Holds(cell); });
    const double luck = length == 3 ? 0 : board.Luck(playout, apple);
    const RankedRoute& choice = board.Rank(playout, apple)[0];
    board.Measure(playout, choice.route);
    playout.Take(choice);
    // A choice is paid for over the next few apples.
    for (int knot = 0; knot < kKnotCount; ++knot)
      costs[knot] += Share(knot, std::max(0, length - side / 4), side) *
                     (playout.steps - 0.9 * luck);
  }
  return costs;
}

// Simultaneous perturbation, after Spall: each game nudges every weight up or
// down, and the weights move toward the nudges of games that were short.
void TrainSteps(int side, int games, Random& random, Weights& weights) {
  constexpr StepWeights kNudges = {14, 10, 16, 14, 14, 14, 10, 18,
                                   18, 14, 16, 16, 14, 14, 5,  32};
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
    const auto costs = CostsByKnot(side, nudged, random);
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
}

constexpr int kUnknowns = kKnotCount * kFeatureCount;
using Vector = std::array<double, kUnknowns>;

// Linear equations for the value weights.
struct Equations {
  std::vector<Vector> left = std::vector<Vector>(kUnknowns);
  Vector right = {};

  // Gauss-Jordan. The ridge keeps the pivots away from 0.
  Vector Solve() {
    for (int i = 0; i < kUnknowns; ++i) {
      for (int row = 0; row < kUnknowns; ++row) {
        const double factor = row == i ? 0 : left[row][i] / left[i][i];
        for (int j = i; j < kUnknowns; ++j) left[row][j] -= factor * left[i][j];
        right[row] -= factor * right[i];
      }
    }
    for (int i = 0; i < kUnknowns; ++i) right[i] /= left[i][i];
    return right;
  }
};

// A playout that took another route a few apples ago, and has had the main
// playout's apples since then wherever it could.
struct Fork {
  Playout playout;
  // How it differed from the main playout at the start.
  Vector start = {};
  // Sums over its apples, each fading by kLambda.
  Vector change = {};
  double extra_steps = 0;
  int age = 0;
};

// Adds `scale` times the difference in features to `sum`.
void AddDifference(const Playout& a, const Playout& b, int side, double scale,
                   Vector& sum) {
  for (int knot = 0; knot < kKnotCount; ++knot) {
    const double share =
        scale * Share(knot, std::ssize(a.body) - 1, side) / kFeatureUnit;
    for (int i = 0; i < kFeatureCount; ++i)
      sum[knot * kFeatureCount + i] += share * (a.features[i] - b.features[i]);
  }
}

// Least-squares temporal differences (Boyan's LSTD(lambda)) on pairs of
// playouts. A pair shares its apples, so luck cancels, and differs just as
// choices do.
void AddGame(int side, TrainingBoard& board, Random& random,
             Equations& equations) {
  constexpr int kDepth = 4;
  constexpr double kLambda = 0.8;
  constexpr size_t kRivals = 8;
  Playout playout = board.Start();
  std::vector<Fork> forks;
  for (int length = 3; length + 1 < side * side; ++length) {
    const Playout before = playout;
    const Cell apple =
        board.Draw(random, [&](Cell cell) { return !playout.Holds(cell); });
    const auto choices = board.Rank(playout, apple);
    Fork fresh = {.playout = playout};
    playout.Take(choices[0]);
    const size_t others = std::min(choices.size() - 1, kRivals);
    if (others > 0) fresh.playout.Take(choices[1 + random.Below(others)]);
    for (Fork& fork : forks) {
      const double fade = std::pow(kLambda, fork.age++);
      AddDifference(fork.playout, before, side, fade, fork.change);
      const Cell own =
          !fork.playout.Holds(apple)
              ? apple
              : board.Draw(random, [&](Cell cell) {
                  return before.Holds(cell) && !fork.playout.Holds(cell);
                });
      fork.playout.Take(board.Rank(fork.playout, own)[0]);
      AddDifference(fork.playout, playout, side, -fade, fork.change);
      fork.extra_steps += fade * (fork.playout.steps - playout.steps);
      if (fork.playout.body == playout.body || length + 2 == side * side)
        fork.age = kDepth;
      if (fork.age < kDepth) continue;
      for (int i = 0; i < kUnknowns; ++i) {
        if (fork.start[i] == 0) continue;
        for (int j = 0; j < kUnknowns; ++j)
          equations.left[i][j] += fork.start[i] * fork.change[j];
        equations.right[i] += fork.start[i] * fork.extra_steps;
      }
    }
    std::erase_if(forks, [&](const Fork& fork) { return fork.age == kDepth; });
    if (others == 0) continue;
    AddDifference(fresh.playout, playout, side, 1, fresh.start);
    forks.push_back(fresh);
  }
}

void TrainValue(int side, int games, Random& random, Weights& weights) {
  // Pulls toward the old weights, and toward those of the next knot.
  constexpr double kRidge = 20;
  constexpr double kSmoothing = 20;
  TrainingBoard board(side, weights);
  Equations equations;
  for (int game = 0; game < games; ++game)
    AddGame(side, board, random, equations);
  for (int i = 0; i < kUnknowns; ++i) {
    equations.left[i][i] += kRidge;
    equations.right[i] += kRidge *
                          weights[i / kFeatureCount].value[i % kFeatureCount] /
                          kWeightUnit;
    if (const int next = i + kFeatureCount; next < kUnknowns) {
      equations.left[i][i] += kSmoothing;
      equations.left[next][next] += kSmoothing;
      equations.left[i][next] -= kSmoothing;
      equations.left[next][i] -= kSmoothing;
    }
  }
  const Vector solution = equations.Solve();
  for (int i = 0; i < kUnknowns; ++i)
    weights[i / kFeatureCount].value[i % kFeatureCount] =
        std::lround(solution[i] * kWeightUnit);
}

bool Read(const char* path, Weights& weights) {
  std::ifstream file(path);
  std::string text(std::istreambuf_iterator<char>(file), {});
  std::ranges::replace_if(
      text, [](char c) { return c == '{' || c == '}' || c == ','; }, ' ');
  std::istringstream numbers(text);
  for (WeightSet& weight_set : weights) {
    for (int& weight : weight_set.step) numbers >> weight;
    for (int& weight : weight_set.value) numbers >> weight;
  }
  return !numbers.fail();
}

void Print(const Weights& weights) {
  const auto print = [](const auto& numbers) {
    for (size_t i = 0; i < numbers.size(); ++i)
      std::printf("%s%d", i == 0 ? "{" : ", ", numbers[i]);
  };
  for (const WeightSet& weight_set : weights) {
    std::printf("{");
    print(weight_set.step);
    std::printf("},\n ");
    print(weight_set.value);
    std::printf("}},\n");
  }
}

}  // namespace
}  // namespace snakepit::champion

int main(int argc, char** argv) {
  namespace champion = snakepit::champion;
  int side = 0;
  int games = 0;
  uint64_t seed = 0;
  champion::Weights weights = champion::HandSet();
  const std::string mode = argc == 5 || argc == 6 ? argv[1] : "";
  if ((mode != "step" && mode != "value") ||
      !absl::SimpleAtoi(argv[2], &side) || side < snakepit::kMinSide ||
      side > snakepit::kMaxSide || side % 2 != 0 ||
      !absl::SimpleAtoi(argv[3], &games) || !absl::SimpleAtoi(argv[4], &seed) ||
      seed <= 1'000'000 || (argc == 6 && !champion::Read(argv[5], weights))) {
    std::fprintf(stderr,
                 "usage: champion_train step|value SIDE GAMES SEED [START]\n"
                 "SIDE is even, SEED is above 1000000, and START is an earlier "
                 "output.\n");
    return 2;
  }
  snakepit::Random random(seed);
  (mode == "step" ? champion::TrainSteps : champion::TrainValue)(
      side, games, random, weights);
  champion::Print(weights);
  return 0;
}
