// Learns how much an apple's place adds to the steps of a whole game, so that
// the network's targets can do without that noise. An apple in a hole costs its
// wait, and also leaves the next hole a lap away.

#ifndef SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_LUCK_H_
#define SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_LUCK_H_

#include <algorithm>
#include <array>

#include "server/tools/champion_train/forks.h"

namespace snakepit::champion {

// For one stage of the game, by the pattern of the apple's wait.
class Luck {
 public:
  // Returns how much worse the fork's apple was than the game's, on the way
  // from `before` to `after`. That is 0 on average, so taking it off adds no
  // bias. It then learns that the fork has in fact lost `surprise` steps.
  float Judge(const Twins& before, const Twins& after, int empty_cells,
              float surprise) {
    if (after.game_wait == 0) return 0;
    const auto for_each_term = [&](auto visit) {
      visit(after.fork_wait, 1);
      visit(after.game_wait, -1);
      for (const float sign : {-1, 1}) {
        for (const auto [pattern, count] :
             (sign < 0 ? before.fork : before.game)->tallies) {
          if (pattern >= kFirstWait && pattern < kFirstWindow)
            visit(pattern, sign * count / empty_cells);
        }
      }
    };
    float luck = 0;
    for_each_term(
        [&](int pattern, float share) { luck += share * costs_[pattern]; });
    ++samples_[after.fork_wait];
    ++samples_[after.game_wait];
    for_each_term([&](int pattern, float share) {
      costs_[pattern] += share * (surprise - luck) /
                         std::clamp(samples_[pattern] + 10, 10, kMemory);
    });
    return luck;
  }

 private:
  static constexpr int kMemory = 500;

  std::array<float, kPatternCount> costs_ = {};
  std::array<int, kPatternCount> samples_ = {};
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_LUCK_H_
