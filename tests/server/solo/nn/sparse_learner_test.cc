#include "server/solo/nn/sparse_learner.h"

#include <cmath>
#include <vector>

#include "gtest/gtest.h"

namespace snakepit {
namespace {

// Adam's first step moves each weight by the rate, against its slope.
TEST(SparseLearnerTest, MovesEachWeightAgainstItsNumericalSlope) {
  constexpr float kRate = 0.01F;
  constexpr float kNudge = 0.001F;
  Random random(1);
  Network network = RandomNetwork({70, 21, 9, 2}, random);
  std::vector<std::vector<Activation>> samples(37);
  for (auto& inputs : samples) {
    for (int index = random.Below(9); index < 60; index += 1 + random.Below(9))
      inputs.push_back({index, 0.5F + random.Below(3)});
  }
  // The first output less twice the second.
  const auto loss = [&] {
    Inference inference;
    double sum = 0;
    for (const auto& inputs : samples) {
      const auto outputs = inference.Run(network, inputs);
      sum += outputs[0] - 2 * outputs[1];
    }
    return sum;
  };
  WorkerPool workers(2);
  Crew crew(workers.AddShare());
  SparseLearner learner(network, crew);
  learner.Update(
      std::vector<SparseLearner::Inputs>(samples.begin(), samples.end()),
      [](int, std::span<const float>, std::span<float> slopes) {
        slopes[0] = 1;
        slopes[1] = -2;
      },
      kRate);

  const double before = loss();
  int checked = 0;
  for (size_t i = 0; i < network.parameters.size(); ++i) {
    const float weight = network.parameters[i];
    const auto change = [&](float nudge) {
      network.parameters[i] = weight + nudge;
      return (loss() - before) / nudge;
    };
    const double up = change(kNudge);
    const double down = change(-kNudge);
    network.parameters[i] = weight;
    const float moved = learner.network().parameters[i] - weight;
    if (i / 21 >= 60 && i / 21 < 70) {
      EXPECT_EQ(moved, 0) << "no sample has the input of weight " << i;
    }
    if (up * down < 0.01) continue;
    EXPECT_NEAR(moved, std::copysign(kRate, -up), kRate / 100) << i;
    ++checked;
  }
  EXPECT_GT(checked, 1000);
}

}  // namespace
}  // namespace snakepit
