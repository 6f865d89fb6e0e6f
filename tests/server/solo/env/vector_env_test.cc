#include <numeric>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/solo/env/solo_games.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

using Actions = std::vector<uint8_t>;
using SlotSeeds = std::vector<uint64_t>;
using Env = VectorEnv<SoloGames>;

Env EnvOf(const SoloGames::Options& options, size_t slots) {
  return {Must(SoloGames::Create(options)), {.slots = slots}};
}

// Completes the frame that was begun, with a pause at every chance.
EnvFrame FrameWithPauses(Env& env) {
  while (!Must(env.Advance([] { return true; }))) {
  }
  return env.TakeFrame();
}

TEST(VectorEnvTest, EachSlotPlaysItsSeriesOfEpisodesAsIfAlone) {
  const SlotSeeds seeds = {7, 8, 7};
  Rules rules = Board(6, 6);
  rules.max_steps = 6;
  // In a test's body, Setup names a member of testing::Test.
  const auto setup = SetupOf(rules);
  Env env = EnvOf({.setup = setup, .shaping = true, .discount = 0.5}, 3);
  Spaces spaces = env.games().spaces();
  std::vector<Episode> alone;
  alone.reserve(seeds.size());
  for (const uint64_t seed : seeds)
    alone.push_back(Must(Episode::Start(setup, seed)));
  SlotSeeds playing = seeds;
  std::vector<uint64_t> games(3);
  ASSERT_TRUE(env.BeginReset(seeds).ok());
  const EnvFrame first = FrameWithPauses(env);
  EXPECT_TRUE(first.rewards.empty());

  Random random(1);
  for (int step = 0; step < 200; ++step) {
    Actions actions(3);
    for (uint8_t& action : actions) action = random.Below(3);
    ASSERT_TRUE(env.BeginStep(actions).ok());
    const EnvFrame frame = FrameWithPauses(env);
    std::string observations;
    std::string masks;
    std::string final_observations;
    size_t finished = 0;
    for (size_t slot = 0; slot < 3; ++slot) {
      Episode& episode = alone[slot];
      const Feedback feedback = episode.Step(
          spaces.MoveOf(actions[slot], episode.game().position()), 0.5);
      ASSERT_FLOAT_EQ(frame.rewards[slot], feedback.reward + feedback.shaping);
      ASSERT_EQ(frame.terminated[slot] == 1, feedback.terminated);
      ASSERT_EQ(frame.truncated[slot] == 1, feedback.truncated);
      if (episode.game().is_over()) {
        spaces.AppendObservation(episode.game().position(), final_observations);
        const Score& score = episode.game().score();
        ASSERT_THAT(frame.finished.at(finished++),
                    testing::FieldsAre(slot, playing[slot],
                                       static_cast<uint64_t>(score.outcome),
                                       score.steps, score.apples));
        playing[slot] = SeriesSeed(seeds[slot], ++games[slot]);
        episode = Must(Episode::Start(setup, playing[slot]));
      }
      spaces.AppendObservation(episode.game().position(), observations);
      spaces.AppendMask(episode.game().position(), masks);
    }
    ASSERT_EQ(frame.finished.size(), finished);
    ASSERT_EQ(frame.observations, observations);
    ASSERT_EQ(frame.action_masks, masks);
    ASSERT_EQ(frame.final_observations, final_observations);
  }
  EXPECT_THAT(games, testing::Each(testing::Gt(30)));

  ASSERT_TRUE(env.BeginReset(seeds).ok());
  EXPECT_EQ(FrameWithPauses(env).observations, first.observations);
}

TEST(VectorEnvTest, PausesChangeNoFrame) {
  SlotSeeds seeds(50);
  std::iota(seeds.begin(), seeds.end(), 1);
  Env paused = EnvOf({.setup = SetupOf(Board(5, 5))}, seeds.size());
  Env whole = EnvOf({.setup = SetupOf(Board(5, 5))}, seeds.size());
  for (Env* env : {&paused, &whole}) ASSERT_TRUE(env->BeginReset(seeds).ok());
  for (uint8_t step = 0; step < 20; ++step) {
    ASSERT_FALSE(Must(paused.Advance([] { return true; })));
    ASSERT_TRUE(Must(whole.Advance(NeverPause)));
    ASSERT_EQ(FrameWithPauses(paused).observations,
              whole.TakeFrame().observations);
    const std::vector<uint8_t> actions(seeds.size(), step % 5 % 3);
    for (Env* env : {&paused, &whole})
      ASSERT_TRUE(env->BeginStep(actions).ok());
  }
}

TEST(VectorEnvTest, AFinishedGameIsShownBeforeItIsReplaced) {
  Rules rules = Board(6, 6);
  rules.max_steps = 1;
  Env env = EnvOf({.setup = SetupOf(rules)}, 1);
  std::vector<bool> is_over;
  const auto note = [&](const Episode& episode) {
    is_over.push_back(episode.game().is_over());
  };
  ASSERT_TRUE(env.BeginReset(SlotSeeds{1}).ok());
  ASSERT_TRUE(Must(env.Advance(NeverPause, note)));
  ASSERT_TRUE(env.BeginStep(Actions{0}).ok());
  ASSERT_TRUE(Must(env.Advance(NeverPause, note)));
  EXPECT_THAT(is_over, testing::ElementsAre(false, true));
}

TEST(VectorEnvTest, BadInputIsRefusedAndChangesNothing) {
  const auto setup = SetupOf(Board(6, 6));
  EXPECT_FALSE(SoloGames::Create({.setup = setup, .discount = 1.5}).ok());
  Env env = EnvOf({.setup = setup}, 2);
  EXPECT_TRUE(absl::IsFailedPrecondition(env.BeginStep(Actions{0, 0})));
  EXPECT_TRUE(absl::IsInvalidArgument(env.BeginReset(SlotSeeds{1})));
  ASSERT_TRUE(env.BeginReset(SlotSeeds{1, 2}).ok());
  ASSERT_FALSE(Must(env.Advance([] { return true; })));
  EXPECT_TRUE(absl::IsFailedPrecondition(env.BeginStep(Actions{0, 0})));
  FrameWithPauses(env);
  EXPECT_TRUE(absl::IsInvalidArgument(env.BeginStep(Actions{0})));
  EXPECT_TRUE(absl::IsInvalidArgument(env.BeginStep(Actions{0, 3})));
  ASSERT_TRUE(env.BeginStep(Actions{0, 2}).ok());
  EXPECT_EQ(FrameWithPauses(env).rewards.size(), 2);
}

}  // namespace
}  // namespace snakepit
