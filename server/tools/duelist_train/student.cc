#include "server/tools/duelist_train/student.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/battle/rules/game.h"

namespace snakepit::battle::duelist {
namespace {

constexpr int kFirst = ValueNet::kFirstUnits;
constexpr int kSecond = ValueNet::kSecondUnits;
// The network's inputs are those that rise, those for any kind, and the rest.
constexpr int kFirstShared = kCrowdMeasures;
constexpr int kFirstByKind = kFirstShared + kInputCount;
constexpr int kAllInputs = kFirstByKind + kKindCount * kInputCount;
// Small, so that a kind's own weights move slowly.
constexpr float kShareOfKind = 0.4F;

Network UntrainedNetwork(Random& random) {
  Network network = RandomNetwork({kFirstShared, kFirst, kSecond, 1}, random);
  network.sizes[0] = kAllInputs;
  network.parameters.insert(network.parameters.begin() + kFirstShared * kFirst,
                            (kAllInputs - kFirstShared) * kFirst, 0);
  return network;
}

int16_t Fixed(float weight) {
  return static_cast<int16_t>(
      std::clamp<int64_t>(std::lround(weight * ValueNet::kOne),
                          -ValueNet::kMostWeight, ValueNet::kMostWeight));
}

}  // namespace

Student::Student(bool is_crowd, Random& random, Crew& crew)
    : ends_{is_crowd, 0, {}}, learner_(UntrainedNetwork(random), crew) {
  const Game game({.seats = is_crowd ? 4U : 2U}, /*seed=*/1);
  Terrain<LargeSet> terrain(game.position());
  Describe(World(game.position(), 0, terrain), &ends_);
}

std::array<Activation, 3> Student::InputsFor(int kind, int measure,
                                             int input) const {
  const int first = measure == 0 ? 0 : ends_.inputs[measure - 1];
  const float height = static_cast<float>(input - first) /
                       static_cast<float>(ends_.inputs[measure] - 1 - first);
  return {{{measure, 2 * height - 1},
           {kFirstShared + input, 1},
           {kFirstByKind + kind * kInputCount + input, kShareOfKind}}};
}

double Student::Learn(std::span<const Lesson> lessons, double rate) {
  const int lit = 3 * ends_.count();
  inputs_.resize(lessons.size() * lit);
  std::vector<SparseLearner::Inputs> batch;
  for (const auto& [features, value] : lessons) {
    Activation* const inputs = &inputs_[batch.size() * lit];
    for (int measure = 0; measure < ends_.count(); ++measure) {
      std::ranges::copy(
          InputsFor(features.kind, measure, features.inputs[measure]),
          inputs + 3 * measure);
    }
    batch.emplace_back(inputs, lit);
  }
  std::vector<double> errors(lessons.size());
  const auto loss = [&](int i, std::span<const float> output,
                        std::span<float> slope) {
    const float error =
        Squash(output[0]) - std::clamp(lessons[i].value, -0.95F, 0.95F);
    errors[i] = error * error;
    // Steeper than the squared error's, so that clear positions count too.
    slope[0] = error / std::sqrt(1 + output[0] * output[0]);
  };
  learner_.Update(batch, loss, rate);
  return std::accumulate(errors.begin(), errors.end(), 0.0) / errors.size();
}

void Student::Export(ValueNet& net) const {
  const float* const first = learner_.network().parameters.data();
  const float* const second = first + (kAllInputs + 1) * kFirst;
  const float* const last = second + (kFirst + 1) * kSecond;
  for (int kind = 0; kind < kKindCount; ++kind) {
    for (int input = 0, measure = 0; input < ends_.inputs[ends_.count() - 1];
         ++input) {
      if (input == ends_.inputs[measure]) ++measure;
      std::array<float, kFirst> sums = {};
      if (measure == 0) AddRows({{{kAllInputs, 1}}}, first, sums);
      AddRows(InputsFor(kind, measure, input), first, sums);
      std::ranges::transform(sums, net.first[kind][input].begin(), Fixed);
    }
  }
  for (int unit = 0; unit < kSecond; ++unit) {
    for (int input = 0; input < kFirst; ++input)
      net.second[unit][input] = Fixed(second[input * kSecond + unit]);
    net.second_biases[unit] = Fixed(second[kFirst * kSecond + unit]);
    net.last[unit] = Fixed(last[unit]);
  }
  net.last_bias = Fixed(last[kSecond]);
}

}  // namespace snakepit::battle::duelist
