// Fits a ValueNet to what the linear value leaves unexplained in forks, by
// temporal differences and Adam.

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "server/tools/champion_train/forks.h"
#include "server/tools/champion_train/luck.h"
#include "server/tools/champion_train/training.h"

namespace snakepit::champion {
namespace {

using Inputs = Eigen::Vector<float, kFeatureCount>;
using Layer = Eigen::Vector<float, kNeuronCount>;
// A column for each pattern and feature, then for each stage's biases, then for
// its outputs.
using Parameters = Eigen::Matrix<float, kNeuronCount, Eigen::Dynamic>;
constexpr int kFirstFeature = kPatternCount;
constexpr int kFirstBias = kFirstFeature + kFeatureCount;
constexpr int kFirstOutput = kFirstBias + kStageCount;

Inputs InputsOf(const Features& features) {
  return Eigen::Map<const Eigen::Vector<int, kFeatureCount>>(features.data())
             .cast<float>() /
         kFeatureUnit;
}

Progress ProgressOf(const Twins& twins) {
  return ProgressAt(twins.length, twins.course->cells());
}

// Biases grow with the board's side. Here they are those for this one.
constexpr float kUsualSide = 10;
float BiasShare(const Twins& twins) {
  return twins.course->side() / kUsualSide;
}

// Calls `visit` with the column and the value of each input that is not 0.
template <typename Visitor>
void ForEachInput(const Sight& sight, Visitor visit) {
  for (const auto [pattern, count] : sight.tallies) visit(pattern, count);
  const Inputs inputs = InputsOf(sight.features);
  for (int i = 0; i < kFeatureCount; ++i) visit(kFirstFeature + i, inputs[i]);
}

// Inputs move together and drift over a game, which makes for slow learning. So
// Adam sees them less each stage's means, the features all but independent, and
// the patterns scaled alike.
struct Whitening {
  Eigen::MatrixXf means;
  Eigen::MatrixXf mixing;
  Eigen::VectorXf scales;
};

Whitening Whiten(const std::deque<Fork>& forks, Random& random) {
  constexpr int kSamples = 6000;
  Eigen::MatrixXf stages = Eigen::MatrixXf::Zero(kStageCount, kSamples);
  Eigen::MatrixXf inputs = Eigen::MatrixXf::Zero(kFirstBias, kSamples);
  for (int i = 0; i < kSamples; ++i) {
    const Twins& twins = forks[random.Below(forks.size())].front();
    const auto [stage, past] = ProgressOf(twins);
    stages(stage, i) = BiasShare(twins) * (256 - past) / 256;
    stages(stage + 1, i) = BiasShare(twins) * past / 256;
    ForEachInput(*twins.fork,
                 [&](int row, float input) { inputs(row, i) = input; });
  }
  Eigen::MatrixXf overlaps = stages * stages.transpose();
  overlaps.diagonal().array() += 0.01F;
  const Eigen::MatrixXf means =
      inputs * stages.transpose() * overlaps.inverse();
  inputs -= means * stages;
  const Eigen::MatrixXf features = inputs.bottomRows(kFeatureCount);
  Eigen::MatrixXf covariance = features * features.transpose() / kSamples;
  covariance.diagonal() = covariance.diagonal().array() * 1.05F + 0.001F;
  const Eigen::ArrayXf variances =
      inputs.topRows(kPatternCount).rowwise().squaredNorm() / kSamples;
  return {means,
          covariance.llt().matrixL().solve(
              Eigen::MatrixXf::Identity(kFeatureCount, kFeatureCount)),
          0.3F * (variances + 1).rsqrt()};
}

// A network in floating point, and the state of its training.
class Student {
 public:
  explicit Student(ValueNet& rounded) : rounded_(rounded) {
    ForEachWeight(
        [](auto& whole, float& real, float unit) { real = whole / unit; });
  }

  // Writes the network back to the one that it was made from.
  void Round() {
    ForEachWeight([](auto& whole, float& real, float unit) {
      whole = std::lround(real * unit);
    });
  }

  // Each pair of twins should predict how its fork went on, trusting the later
  // estimates more with each apple.
  void AddGradient(const Fork& fork) {
    float later = 0;
    float next_estimate = 0;
    for (auto twins = fork.rbegin(); twins != fork.rend(); ++twins) {
      const int empty_cells = twins->course->cells() - twins->length;
      if (empty_cells == 0) {
        later = twins->extra_steps;
        continue;
      }
      const Pass pass = Run(*twins);
      float outcome = pass.estimate;
      if (twins != fork.rbegin()) {
        const Twins& next = *std::prev(twins);
        outcome = later - luck_[{twins->course, pass.progress.stage}].Judge(
                              *twins, next, empty_cells,
                              next.extra_steps + next_estimate - pass.estimate);
        AddSlopes(*twins, pass, pass.estimate - outcome);
      }
      next_estimate = pass.estimate;
      later = twins->extra_steps + std::lerp(pass.estimate, outcome, kLambda);
    }
  }

  // Takes a step of Adam, and clears the gradient.
  void Descend(const Whitening& whitening, float rate) {
    constexpr float kPatternDecay = 0.1;
    constexpr float kFeatureDecay = 0.03;
    auto patterns = gradient_.leftCols(kPatternCount);
    auto features = gradient_.middleCols(kFirstFeature, kFeatureCount);
    auto biases = gradient_.middleCols(kFirstBias, kStageCount);
    gradient_.leftCols(kFirstBias) -= biases * whitening.means.transpose();
    features *= whitening.mixing.transpose();
    momentum_ += 0.1F * (gradient_ - momentum_);
    squares_ += (gradient_.cwiseAbs2() - squares_) / std::min(++steps_, 500);
    // From here on, the gradient holds the step.
    gradient_ = momentum_.array() / (squares_.array().sqrt() + 1e-3F);
    patterns = patterns * whitening.scales.asDiagonal() +
               kPatternDecay * net_.leftCols(kPatternCount);
    features = features * whitening.mixing +
               kFeatureDecay * net_.middleCols(kFirstFeature, kFeatureCount);
    biases -= gradient_.leftCols(kFirstBias) * whitening.means;
    net_ -= rate * gradient_;
    gradient_.setZero();
  }

 private:
  // The neurons for both of a pair of twins, and how much worse the fork seems.
  struct Pass {
    Progress progress;
    Layer outputs;
    Layer game;
    Layer fork;
    float estimate;
  };

  template <typename Visitor>
  void ForEachWeight(Visitor visit) {
    const auto columns = [&](int first, auto& table, float unit) {
      for (int i = 0; i < std::ssize(table); ++i) {
        for (int neuron = 0; neuron < kNeuronCount; ++neuron)
          visit(table[i][neuron], net_(neuron, first + i), unit);
      }
    };
    columns(0, rounded_.patterns, kNetUnit);
    columns(kFirstFeature, rounded_.inputs, kNetUnit);
    columns(kFirstBias, rounded_.biases, kNetUnit / kUsualSide);
    columns(kFirstOutput, rounded_.outputs, kNetUnit);
  }

  Pass Run(const Twins& twins) const {
    const Progress progress = ProgressOf(twins);
    const auto blend = [&](int first) -> Layer {
      const auto column = net_.col(first + progress.stage);
      return column + progress.past / 256.0F *
                          (net_.col(first + progress.stage + 1) - column);
    };
    const auto neurons = [&](const Sight& sight) -> Layer {
      Layer sums = BiasShare(twins) * blend(kFirstBias);
      ForEachInput(sight,
                   [&](int i, float input) { sums += input * net_.col(i); });
      return sums.cwiseMax(0);
    };
    Pass pass = {progress, blend(kFirstOutput), neurons(*twins.game),
                 neurons(*twins.fork), 0};
    const WeightSet weights =
        WeightsForLength(*twins.course->planning.weights, twins.length - 1,
                         twins.course->cells());
    pass.estimate = pass.outputs.dot(pass.fork - pass.game) +
                    InputsOf(weights.value)
                        .dot(InputsOf(twins.fork->features) -
                             InputsOf(twins.game->features));
    return pass;
  }

  void AddSlopes(const Twins& twins, const Pass& pass, float error) {
    const auto add = [&](const Sight& sight, const Layer& neurons, float push) {
      const Layer slopes = (neurons.array() > 0).select(push * pass.outputs, 0);
      ForEachInput(sight, [&](int i, float input) {
        gradient_.col(i) += input * slopes;
      });
      const auto [stage, past] = pass.progress;
      for (const int next : {0, 1}) {
        const float share = (next == 1 ? past : 256 - past) / 256.0F;
        gradient_.col(kFirstBias + stage + next) +=
            share * BiasShare(twins) * slopes;
        gradient_.col(kFirstOutput + stage + next) += share * push * neurons;
      }
    };
    add(*twins.fork, pass.fork, error);
    add(*twins.game, pass.game, -error);
  }

  ValueNet& rounded_;
  Parameters net_ = Parameters::Zero(kNeuronCount, kFirstOutput + kStageCount);
  Parameters gradient_ = net_;
  Parameters momentum_ = net_;
  Parameters squares_ = net_;
  int steps_ = 0;
  std::map<std::pair<const Course*, int>, Luck> luck_;  // And by stage.
};

}  // namespace

// A network changes which positions come up, so each round plays with the last.
std::unique_ptr<ValueNet> TrainNet(std::vector<Course> courses, int games,
                                   Random& random) {
  constexpr int kRounds = 40;
  constexpr int kBatch = 256;
  // How often a fork is learned from, on average.
  constexpr int kUses = 4;
  constexpr float kFirstRate = 0.003;
  auto net = std::make_unique<ValueNet>(*courses.front().planning.net);
  Student student(*net);
  for (Course& course : courses) course.planning.net = net.get();
  std::deque<Fork> forks;
  Whitening whitening;
  for (size_t round = 0, dropped = 0; round < kRounds; ++round) {
    const size_t older = forks.size();
    for (int game = 0; game * kRounds < games; ++game) {
      std::ranges::move(PlayForks(courses[game % courses.size()], random),
                        std::back_inserter(forks));
    }
    const size_t fresh = forks.size() - older;
    if (round == 0) whitening = Whiten(forks, random);
    // It forgets the oldest third.
    for (; forks.size() > 2 * (fresh + dropped); ++dropped) forks.pop_front();
    const int batches = 1 + kUses * fresh / kBatch;
    for (int batch = 0; batch < batches; ++batch) {
      for (int i = 0; i < kBatch; ++i)
        student.AddGradient(forks[random.Below(forks.size())]);
      const float done = (round + 1.0F * batch / batches) / kRounds;
      student.Descend(whitening, kFirstRate * (1 - done));
    }
    student.Round();
  }
  return net;
}

}  // namespace snakepit::champion
