// One of the games that PPO plays side by side, and a step of it.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_PPO_PLAYER_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_PPO_PLAYER_H_

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "server/solo/nn/network.h"
#include "server/solo/train/settings.h"

namespace snakepit {

// The network's last output, times this, is its estimate of a position's value.
inline constexpr float kPpoValueScale = 5;

// Returns the chance of each action, by the network's outputs.
std::array<float, kActionCount> Softmax(std::span<const float> outputs);

struct PpoStep {
  std::vector<Activation> inputs;
  float value = 0;
  int action = 0;
  float chance = 0;  // With which it chose that action.
  bool explores = false;
  float reward = 0;
  bool is_last = false;
  // How much better the action turned out than the value promised.
  float advantage = 0;
};

// Not thread-safe.
class PpoPlayer {
 public:
  // `settings` and `layout`, which is that of their rules, must outlive it.
  PpoPlayer(const TrainingSettings& settings, const Position& layout,
            uint64_t seed)
      : settings_(settings), layout_(layout), random_(seed) {}

  // Sets the inputs and the value of the position that it is in.
  void Look(const Network& network, PpoStep& step);
  // Then draws an action, plays it, and sets the rest but for the advantage.
  void Move(const Rewards& rewards, PpoStep& step);

  // Returns the score of a game that the last move ended for the first time.
  const std::optional<Score>& ending() const { return ending_; }
  // After a failure to start a game, it does nothing more.
  const absl::Status& status() const { return status_; }

 private:
  absl::Status StartGame();
  absl::Status GoOnAfterEnd();

  const TrainingSettings& settings_;
  const Position& layout_;
  Random random_;
  Inference inference_;
  std::array<float, kActionCount> chances_ = {};
  std::optional<Episode> episode_;
  std::vector<Game> earlier_;  // A few recent states, oldest first.
  bool has_gone_back_ = false;
  std::optional<Score> ending_;
  absl::Status status_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_PPO_PLAYER_H_
