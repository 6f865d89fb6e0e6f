// Teaches a network by letting it play.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_TRAINER_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_TRAINER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/solo/env/episode.h"
#include "server/solo/nn/model.h"
#include "server/solo/train/learner.h"
#include "server/solo/train/recent_steps.h"
#include "server/solo/train/replay_buffer.h"
#include "server/solo/train/settings.h"

namespace snakepit {

// Totals over the training between two calls of Trainer::TakeStretch.
struct Stretch {
  uint64_t games = 0;
  uint64_t steps = 0;
  uint64_t apples = 0;
  uint64_t most_apples = 0;
  uint64_t updates = 0;
  double loss = 0;
};

// On one build, the model after a given game depends only on the settings and
// the model resumed from: not on pauses, nor on how many games are to follow.
// Not thread-safe.
class Trainer {
 public:
  // Returns a trainer that starts afresh, or goes on from the model `resumed`.
  // That must have been trained with the same settings.
  static absl::StatusOr<std::unique_ptr<Trainer>> Create(
      const TrainingSettings& settings, std::optional<Model> resumed = {});

  // Both count from the model's very first game.
  uint64_t games() const { return model_.games; }
  uint64_t steps() const { return model_.steps; }
  // Returns the share of random moves in game number `game`, counting from 0.
  double Exploration(uint64_t game) const;

  // Plays until games() is `last_game`, or `should_pause` says so. After a
  // failure the trainer must not be used again.
  absl::Status Train(uint64_t last_game, ShouldPause should_pause);

  // Returns the totals since the last call, and resets them.
  Stretch TakeStretch() { return std::exchange(stretch_, {}); }
  // Returns a copy of the model as it is now. Fails if training has diverged.
  absl::StatusOr<Model> Checkpoint() const;

 private:
  Trainer(TrainingSettings settings, Model model, Random random);

  void PlayStep();
  int ChooseAction();

  const TrainingSettings settings_;
  Model model_;  // Without its network, which Checkpoint fills in.
  Random random_;
  Learner learner_;
  RecentSteps recent_;
  ReplayBuffer replay_;
  Batch batch_;
  Observer observer_;
  Inference inference_;
  std::optional<Episode> episode_;
  std::vector<float> inputs_;
  std::vector<float> next_inputs_;
  Stretch stretch_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_TRAINER_H_
