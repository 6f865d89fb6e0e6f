// Games in which each choice of route is also made differently. The two ways
// then share their apples, so luck cancels, and they differ just as choices do.

#ifndef SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_FORKS_H_
#define SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_FORKS_H_

#include <memory>
#include <vector>

#include "server/common/random.h"
#include "server/tools/champion_train/playout.h"

namespace snakepit::champion {

// How much less each later apple says about a choice.
inline constexpr double kLambda = 0.7;

// A game and its fork, after the same number of apples.
struct Twins {
  const Course* course;
  int length;
  std::shared_ptr<const Sight> game;
  std::shared_ptr<const Sight> fork;
  // How many more steps the fork took for the last apple.
  float extra_steps;
  // The patterns of the waits for that apple.
  int game_wait;
  int fork_wait;
};

// Begins just after the two have parted, and goes on for a few apples.
using Fork = std::vector<Twins>;

// Plays one game, and returns its forks. The course must outlive them.
std::vector<Fork> PlayForks(const Course& course, Random& random);

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_FORKS_H_
