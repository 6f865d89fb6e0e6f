// Fits a ValueNet to what the linear value leaves unexplained in forks, by
// temporal differences and Adam.

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <vector>

#include "server/tools/champion_train/forks.h"
#include "server/tools/champion_train/training.h"

namespace snakepit::champion {
namespace {

using Inputs = Eigen::Vector<float, kFeatureCount>;
using Layer = Eigen::Vector<float, kNeuronCount>;
// A column for each input, then for each stage's biases, then for its outputs.
constexpr int kFirstBias = kFeatureCount;
constexpr int kFirstOutput = kFirstBias + kStageCount;
using Parameters =
    Eigen::Matrix<float, kNeuronCount, kFirstOutput + kStageCount>;

Inputs InputsOf(const Features& features) {
  return Eigen::Map<const Eigen::Vector<int, kFeatureCount>>(features.data())
             .cast<float>() /
         kFeatureUnit;
}

using Stages = Eigen::Vector<float, kStageCount>;

Stages StagesAt(const Course& course, int length) {
  const Progress progress = ProgressAt(length, course.side * course.side);
  Stages stages = Stages::Zero();
  stages[progress.stage + 1] = progress.past / 256.0F;
  stages[progress.stage] = 1 - stages[progress.stage + 1];
  return stages;
}

// Features move together and drift over a game, which makes for slow learning.
// This takes off each stage's means, and makes the rest all but independent.
struct Whitening {
  Eigen::MatrixXf means;
  Eigen::MatrixXf mixing;
};

Whitening Whiten(const Course& course, std::span<const Fork> forks) {
  Eigen::MatrixXf stages(kStageCount, forks.size());
  Eigen::MatrixXf inputs(kFeatureCount, forks.size());
  for (int i = 0; i < std::ssize(forks); ++i) {
    stages.col(i) = StagesAt(course, forks[i][0].length);
    inputs.col(i) = InputsOf(forks[i][0].fork);
  }
  Eigen::MatrixXf overlaps = stages * stages.transpose();
  overlaps.diagonal().array() += 1;
  const Eigen::MatrixXf means =
      inputs * stages.transpose() * overlaps.inverse();
  inputs -= means * stages;
  Eigen::MatrixXf covariance = inputs * inputs.transpose() / inputs.cols();
  covariance.diagonal() = covariance.diagonal().array() * 1.05F + 0.001F;
  return {means, covariance.llt().matrixL().solve(
                     Eigen::MatrixXf::Identity(kFeatureCount, kFeatureCount))};
}

// Twins, ready for the network.
struct Sample {
  Stages stages;
  Inputs game;
  Inputs fork;
  // How much worse the fork is by the linear value.
  float linear;
  float extra_steps;
  bool is_last;
  // What the network should add to `linear`.
  float target = 0;
};

std::vector<Sample> SamplesOf(const Course& course, std::span<const Fork> forks,
                              const Whitening& whitening) {
  std::vector<Sample> samples;
  for (const Fork& fork : forks) {
    for (const Twins& twins : fork) {
      const WeightSet weights =
          WeightsForLength(*course.planning.weights, twins.length - 1,
                           course.side * course.side);
      const Stages stages = StagesAt(course, twins.length);
      const Inputs mean = whitening.means * stages;
      const Inputs game = InputsOf(twins.game);
      const Inputs other = InputsOf(twins.fork);
      samples.push_back({stages, whitening.mixing * (game - mean),
                         whitening.mixing * (other - mean),
                         InputsOf(weights.value).dot(other - game),
                         twins.extra_steps, &twins == &fork.back()});
      // Only the last apple is left.
      if (twins.length + 1 == course.side * course.side) {
        samples.back().linear = other[kTravel] - game[kTravel];
        samples.back().fork = samples.back().game;
      }
    }
  }
  return samples;
}

// The network's neurons for both sides of a sample.
struct Pass {
  Pass(const Parameters& net, const Sample& sample) {
    const Layer biases =
        net.middleCols<kStageCount>(kFirstBias).lazyProduct(sample.stages);
    outputs = net.rightCols<kStageCount>().lazyProduct(sample.stages);
    game = (net.leftCols<kFeatureCount>() * sample.game + biases).cwiseMax(0);
    fork = (net.leftCols<kFeatureCount>() * sample.fork + biases).cwiseMax(0);
  }
  float difference() const { return outputs.dot(fork - game); }

  Layer outputs;
  Layer game;
  Layer fork;
};

// Each sample should predict how its fork went on, trusting the later estimates
// more with each apple.
void SetTargets(const Parameters& net, std::vector<Sample>& samples) {
  float later = 0;
  for (auto sample = samples.rbegin(); sample != samples.rend(); ++sample) {
    const float estimate = sample->linear + Pass(net, *sample).difference();
    const float outcome = sample->is_last ? estimate : later;
    sample->target = outcome - sample->linear;
    later = sample->extra_steps + kLambda * outcome + (1 - kLambda) * estimate;
  }
}

void AddGradient(const Parameters& net, const Sample& sample,
                 Parameters& gradient) {
  const Pass pass(net, sample);
  const float error = pass.difference() - sample.target;
  const Layer fork = (pass.fork.array() > 0).select(error * pass.outputs, 0);
  const Layer game = (pass.game.array() > 0).select(error * pass.outputs, 0);
  for (int i = 0; i < kFeatureCount; ++i)
    gradient.col(i) += fork * sample.fork[i] - game * sample.game[i];
  for (int stage = 0; stage < kStageCount; ++stage) {
    gradient.col(kFirstBias + stage) += sample.stages[stage] * (fork - game);
    gradient.col(kFirstOutput + stage) +=
        sample.stages[stage] * error * (pass.fork - pass.game);
  }
}

// Also folds the whitening into the network.
ValueNet Rounded(const Course& course, Parameters net,
                 const Whitening& whitening) {
  net.leftCols<kFeatureCount>() *= whitening.mixing;
  auto biases = net.middleCols<kStageCount>(kFirstBias);
  biases =
      (biases - net.leftCols<kFeatureCount>() * whitening.means) / course.side;
  ValueNet rounded;
  const auto copy = [&net](int first, auto& columns) {
    for (int i = 0; i < std::ssize(columns); ++i) {
      for (int neuron = 0; neuron < kNeuronCount; ++neuron)
        columns[i][neuron] = std::lround(net(neuron, first + i) * kNetUnit);
    }
  };
  copy(0, rounded.inputs);
  copy(kFirstBias, rounded.biases);
  copy(kFirstOutput, rounded.outputs);
  return rounded;
}

ValueNet FitNet(const Course& course, std::span<const Fork> forks,
                Random& random) {
  constexpr int kEpochs = 8;
  constexpr int kBatch = 256;
  constexpr float kRate = 0.003;
  constexpr float kDecay = 0.03;
  const Whitening whitening = Whiten(course, forks);
  std::vector<Sample> samples = SamplesOf(course, forks, whitening);
  Parameters net = Parameters::Zero();
  for (float& weight : net.leftCols<kFirstOutput>().reshaped())
    weight = (static_cast<int>(random.Below(2001)) - 1000) / 5000.0F;
  Parameters momentum = Parameters::Zero();
  Parameters squares = Parameters::Ones();
  const int batches = samples.size() / kBatch;
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    SetTargets(net, samples);
    for (int batch = 0; batch < batches; ++batch) {
      Parameters gradient = Parameters::Zero();
      for (int i = 0; i < kBatch; ++i) {
        const Sample& sample = samples[random.Below(samples.size())];
        if (!sample.is_last) AddGradient(net, sample, gradient);
      }
      momentum += 0.1F * (gradient - momentum);
      squares += 0.01F * (gradient.cwiseAbs2() - squares);
      const float rate =
          kRate * (1 - (epoch + 1.0F * batch / batches) / kEpochs);
      net.array() -=
          rate * (momentum.array() / (squares.array().sqrt() + 1e-6F) +
                  kDecay * net.array());
    }
  }
  return Rounded(course, net, whitening);
}

}  // namespace

// A network changes which positions come up, so each round plays with the last.
ValueNet TrainNet(const Course& course, int games, Random& random) {
  constexpr int kRounds = 3;
  ValueNet net = {};
  Course round = course;
  round.planning.net = &net;
  std::vector<Fork> forks;
  for (int rounds_left = kRounds; rounds_left > 0; --rounds_left) {
    for (int game = 0; game * kRounds < games; ++game)
      std::ranges::move(PlayForks(round, random), std::back_inserter(forks));
    net = FitNet(course, forks, random);
  }
  return net;
}

}  // namespace snakepit::champion
