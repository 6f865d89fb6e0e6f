// Teaches a network by letting it play.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_TRAINER_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_TRAINER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "server/common/score.h"
#include "server/runtime/worker_pool.h"
#include "server/solo/nn/model.h"
#include "server/solo/train/settings.h"

namespace snakepit {

// Totals over the training between two calls of Trainer::TakeStretch.
struct Stretch {
  uint64_t games = 0;
  uint64_t filled_games = 0;
  uint64_t steps = 0;
  uint64_t apples = 0;
  uint64_t most_apples = 0;
  uint64_t updates = 0;
  double loss = 0;
};

// On one build, a model depends only on the settings, the model resumed from
// and what Advance is told: not on pauses or threads. Not thread-safe.
class Trainer {
 public:
  // Returns a trainer that starts afresh, or goes on from the model `resumed`.
  // That must have been trained with the same settings. `pool` must outlive it.
  static absl::StatusOr<std::unique_ptr<Trainer>> Create(
      const TrainingSettings& settings, std::optional<Model> resumed,
      WorkerPool::Share& pool);

  virtual ~Trainer() = default;

  // Both count from the model's very first game.
  uint64_t games() const { return model_.games; }
  uint64_t steps() const { return model_.steps; }
  // Returns the share of its latest moves that it made to explore.
  virtual double Exploration() const = 0;

  // Trains for a moment. `done` is the share of the model's whole training that
  // is over. After a failure the trainer must not be used again.
  absl::Status Advance(double done);

  // Returns the totals since the last call, and resets them.
  Stretch TakeStretch() { return std::exchange(stretch_, {}); }
  // Returns a copy of the model as it is now. Fails if training has diverged.
  absl::StatusOr<Model> Checkpoint() const;

 protected:
  // `model` holds the network to start from.
  Trainer(TrainingSettings settings, Model model, Random random)
      : settings_(std::move(settings)),
        model_(std::move(model)),
        random_(random) {}

  const TrainingSettings& settings() const { return settings_; }
  const Network& first_network() const { return model_.network; }
  Random& random() { return random_; }
  void CountSteps(uint64_t steps) { model_.steps += steps; }
  void CountGame(const Score& score);
  void CountUpdate(double loss);

 private:
  virtual absl::Status Learn(double done) = 0;
  virtual const Network& NetworkToSave() const = 0;

  const TrainingSettings settings_;
  Model model_;
  Random random_;
  Stretch stretch_;
};

// The two methods, for Create.
std::unique_ptr<Trainer> MakeQTrainer(const TrainingSettings& settings,
                                      Model model, Random random);
absl::StatusOr<std::unique_ptr<Trainer>> MakePpoTrainer(
    const TrainingSettings& settings, Model model, Random random,
    WorkerPool::Share& pool);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_TRAINER_H_
