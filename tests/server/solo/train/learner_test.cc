#include "server/solo/train/learner.h"

#include <array>
#include <cmath>
#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/train/recent_steps.h"

namespace snakepit {
namespace {

float Draw(Random& random) {
  return static_cast<float>(random.Below(1000)) / 1000;
}

Batch RandomBatch(int count, int input_count, Random& random) {
  Batch batch;
  for (int i = 0; i < count * input_count; ++i) {
    batch.inputs.push_back(Draw(random));
    batch.next_inputs.push_back(Draw(random));
  }
  for (int i = 0; i < count; ++i)
    batch.results.push_back({.action = random.Below<uint8_t>(kActionCount)});
  return batch;
}

// The loss in doubles and plain loops, so that tiny differences are exact.
double PlainLoss(const std::vector<int>& sizes,
                 const std::vector<double>& parameters, const Batch& batch,
                 const std::vector<float>& targets) {
  double loss = 0;
  for (size_t i = 0; i < targets.size(); ++i) {
    const float* const inputs = &batch.inputs[i * sizes[0]];
    std::vector<double> units(inputs, inputs + sizes[0]);
    size_t next = 0;
    for (size_t layer = 1; layer < sizes.size(); ++layer) {
      std::vector<double> sums(sizes[layer]);
      units.push_back(1);  // Feeds the biases.
      for (const double unit : units) {
        for (double& sum : sums)
          sum += std::max(unit, 0.0) * parameters[next++];
      }
      units = sums;
    }
    loss += std::pow(units[batch.results[i].action] - targets[i], 2) / 2;
  }
  return loss / static_cast<double>(targets.size());
}

TEST(BatchPassTest, EveryGradientMatchesACentralDifference) {
  Random random(1);
  for (const std::vector<int>& sizes : std::vector<std::vector<int>>{
           {5, 1, 3}, {14, 16, 9, 3}, {7, 6, 5, 8, 4, 3}}) {
    Network network = RandomNetwork(sizes, random);
    for (float& parameter : network.parameters) parameter += Draw(random) / 10;
    const Batch batch = RandomBatch(9, sizes[0], random);
    std::vector<float> targets(9);
    for (float& target : targets) target = 10 * Draw(random) - 5;
    std::vector<float> gradient(network.parameters.size());
    const double loss = BatchPass().Backward(network, batch, targets, gradient);

    std::vector<double> moved(network.parameters.begin(),
                              network.parameters.end());
    EXPECT_NEAR(loss, PlainLoss(sizes, moved, batch, targets), 1e-4);
    constexpr double kStep = 1e-7;
    for (size_t i = 0; i < moved.size(); ++i) {
      moved[i] += kStep;
      const double above = PlainLoss(sizes, moved, batch, targets);
      moved[i] -= 2 * kStep;
      const double below = PlainLoss(sizes, moved, batch, targets);
      moved[i] += kStep;
      EXPECT_NEAR(gradient[i], (above - below) / (2 * kStep), 1e-4) << i;
    }
    EXPECT_THAT(gradient, testing::Contains(testing::Gt(0.01)));
  }
}

TEST(BatchPassTest, AgreesWithTheInferenceThatBotsUse) {
  Random random(2);
  Network network = RandomNetwork({14, 64, 33, 3}, random);
  for (float& parameter : network.parameters) parameter += Draw(random) / 100;
  const Batch batch = RandomBatch(20, 14, random);
  BatchPass pass;
  const std::span<const float> all = pass.Forward(network, batch.inputs);
  Inference inference;
  for (size_t i = 0; i < 20; ++i) {
    const std::span<const float> one =
        inference.Run(network, std::span(batch.inputs).subspan(14 * i, 14));
    for (int action = 0; action < kActionCount; ++action)
      EXPECT_NEAR(one[action], all[kActionCount * i + action], 1e-4);
  }
}

TEST(LearnerTest, FindsTheValuesOfAKnownChain) {
  // Action 0 leads from the first position to the second, where action 1 ends
  // the game with a reward of 4. Every other action ends it with -1.
  Batch batch;
  for (const float second : {0.0F, 1.0F}) {
    for (uint8_t action = 0; action < kActionCount; ++action) {
      batch.inputs.insert(batch.inputs.end(), {1 - second, second});
      batch.next_inputs.insert(batch.next_inputs.end(), {0, 1});
      batch.results.push_back({.reward = -1, .action = action});
    }
  }
  batch.results[0] = {.reward = 1, .discount = 0.5, .action = 0};
  batch.results[4].reward = 4;
  Random random(3);
  Learner learner(RandomNetwork({2, 8, 3}, random),
                  {.learning_rate = 0.02F, .updates_per_target = 20});
  for (int i = 0; i < 600; ++i) learner.Update(batch);
  BatchPass pass;
  const auto values = pass.Forward(learner.online(), batch.inputs);
  EXPECT_NEAR(values[0], 1 + 0.5 * 4, 0.05);
  EXPECT_NEAR(values[1], -1, 0.05);
}

TEST(ReplayBufferTest, GivesBackExactlyTheLatestSteps) {
  for (const Vision vision : {Vision::kSenses, Vision::kBoard}) {
    const auto inputs_of = [&](int number) {
      std::vector<float> inputs(13);
      inputs[number] = inputs[12] = vision == Vision::kBoard ? 1 : 0.3F;
      return inputs;
    };
    ReplayBuffer replay(vision, 13, 4);
    for (uint8_t i = 0; i < 11; ++i)
      replay.Add(inputs_of(i), {.action = i}, inputs_of(i + 1));
    Random random(4);
    std::set<int> seen;
    for (int i = 0; i < 50; ++i) {
      Batch batch;
      replay.Sample(1, random, batch);
      const int number = batch.results[0].action;
      seen.insert(number);
      EXPECT_EQ(batch.inputs, inputs_of(number));
      EXPECT_EQ(batch.next_inputs, inputs_of(number + 1));
    }
    EXPECT_THAT(seen, testing::ElementsAre(7, 8, 9, 10));
  }
}

TEST(RecentStepsTest, SumsRewardsButNeverAcrossTheEndOfAGame) {
  ReplayBuffer replay(Vision::kSenses, 1, 10);
  RecentSteps recent(2, 1);
  // A death after step 2, and a limit after step 3.
  for (const float step : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
    recent.Add({{step}}, {.reward = 8, .discount = step == 2 ? 0 : 0.5F},
               {{step + 1}}, step == 2 || step == 3, replay);
  }
  Random random(5);
  Batch batch;
  replay.Sample(50, random, batch);
  std::set<std::array<float, 4>> entries;
  for (int i = 0; i < 50; ++i) {
    entries.insert({batch.inputs[i], batch.next_inputs[i],
                    batch.results[i].reward, batch.results[i].discount});
  }
  EXPECT_EQ(
      entries,
      (std::set<std::array<float, 4>>{
          {0, 2, 12, 0.25}, {1, 3, 12, 0}, {2, 3, 8, 0}, {3, 4, 8, 0.5}}));
}

}  // namespace
}  // namespace snakepit
