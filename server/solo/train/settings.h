// The settings of a training: all that decides what it learns, except how many
// games it lasts.

#ifndef SNAKEPIT_SERVER_SOLO_TRAIN_SETTINGS_H_
#define SNAKEPIT_SERVER_SOLO_TRAIN_SETTINGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/solo/env/episode.h"
#include "server/solo/nn/vision.h"
#include "server/solo/play/match.h"

namespace snakepit {

// The values are those of snakepit.v1.TrainingMethod.
enum class Method : uint8_t { kQLearning = 1, kPpo = 2 };

// snakepit.v1.TrainingSettings states what each means.
struct TrainingSettings {
  Setup setup;
  Method method = Method::kQLearning;
  Vision vision = Vision::kSenses;
  uint64_t seed = 1;
  bool shaping = true;
  Rewards rewards;
  std::vector<uint32_t> hidden_sizes = {64, 64};
  double learning_rate = 0.001;
  double discount = kDefaultDiscount;
  uint32_t batch_size = 32;
  // The rest are only for Q-learning.
  uint32_t return_steps = 8;
  uint32_t replay_size = 50'000;
  uint32_t steps_per_update = 4;
  uint32_t updates_per_target = 250;
  uint32_t exploration_games = 100;
  double final_exploration = 0.002;
};

// PPO plays so many games side by side, for so many steps between its lessons.
inline constexpr int kPpoGames = 256;
inline constexpr int kPpoSteps = 32;

// Returns the defaults for `vision`. Those in the struct suit Vision::kSenses;
// board vision has its own, and a window has those of PPO.
TrainingSettings DefaultSettings(Vision vision);

// Returns the sizes of the input layer, each hidden layer and the output layer.
std::vector<int> LayerSizes(const TrainingSettings& settings);

size_t WeightBytes(const TrainingSettings& settings);
// Returns roughly the most memory that the training takes.
uint64_t TrainingBytes(const TrainingSettings& settings);

// Refuses settings that are out of range, which also bounds the memory and the
// time of one update. The error names the field.
absl::Status CheckSettings(const TrainingSettings& settings);

// Returns lines of key=value, as a model records them. Only equal settings give
// equal text.
std::string SettingsText(const TrainingSettings& settings);

// Returns FAILED_PRECONDITION naming a difference, unless `recorded` is the
// SettingsText of `settings`.
absl::Status CheckSameSettings(const TrainingSettings& settings,
                               const std::string& recorded);

// Returns a name such as net-senses-10x10-walls8.model. Different settings get
// different names.
std::string ModelFileName(const TrainingSettings& settings);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_TRAIN_SETTINGS_H_
