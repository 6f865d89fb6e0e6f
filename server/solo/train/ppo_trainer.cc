// Proximal policy optimization (Schulman and others, 2017), with generalized
// advantage estimation (Schulman and others, 2016). Steps are so cheap to play
// that each is learned from only once.

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "server/base/status_macros.h"
#include "server/solo/nn/sparse_learner.h"
#include "server/solo/train/ppo_player.h"
#include "server/solo/train/trainer.h"

namespace snakepit {
namespace {

constexpr int kRoundSteps = kPpoGames * kPpoSteps;
constexpr int kGamesInPiece = 8;
// These have the names of the papers.
constexpr float kClip = 0.2F;
constexpr float kGaeLambda = 0.93F;
constexpr float kValueWeight = 5;
// Far more than is usual. With less, it settles on a safe loop before it has
// found the short ways.
constexpr double kFirstEntropyBonus = 0.2;
constexpr double kLastEntropyBonus = 0.01;
// A beginner that fears death too much never dares to eat.
constexpr double kFirstShareOfDeath = 1.0 / 8;

class PpoTrainer final : public Trainer {
 public:
  PpoTrainer(const TrainingSettings& given, Model model, Random stream,
             Position layout, WorkerPool::Share& pool)
      : Trainer(given, std::move(model), stream),
        layout_(std::move(layout)),
        crew_(pool),
        learner_(first_network(), crew_),
        steps_(kRoundSteps + kPpoGames),
        order_(kRoundSteps) {
    for (int game = 0; game < kPpoGames; ++game)
      players_.emplace_back(settings(), layout_, random().Next());
    std::iota(order_.begin(), order_.end(), 0);
  }

  double Exploration() const override {
    return static_cast<double>(
               std::ranges::count(steps_, true, &PpoStep::explores)) /
           kRoundSteps;
  }

 private:
  // A round plays some steps of every game, and then learns once from each.
  absl::Status Learn(double done) override {
    if (turn_ <= kPpoSteps) return PlayTurn(done);
    LearnFromBatch(done);
    if (learned_ == order_.size()) turn_ = learned_ = 0;
    return absl::OkStatus();
  }

  const Network& NetworkToSave() const override { return learner_.network(); }

  // After the last step of a round, it only needs the values that follow.
  absl::Status PlayTurn(double done) {
    const bool moves = turn_ < kPpoSteps;
    Rewards rewards = settings().rewards;
    rewards.death *= std::lerp(kFirstShareOfDeath, 1, done * done);
    PpoStep* const steps = &steps_[turn_++ * kPpoGames];
    crew_.ForEach(kPpoGames / kGamesInPiece, [&](int piece) {
      for (int i = piece * kGamesInPiece; i < (piece + 1) * kGamesInPiece;
           ++i) {
        players_[i].Look(learner_.network(), steps[i]);
        if (moves) players_[i].Move(rewards, steps[i]);
      }
    });
    for (const PpoPlayer& player : players_) {
      RETURN_IF_ERROR(player.status());
      if (moves && player.ending().has_value()) CountGame(*player.ending());
    }
    if (moves) {
      CountSteps(kPpoGames);
    } else {
      EstimateAdvantages();
    }
    return absl::OkStatus();
  }

  void EstimateAdvantages() {
    const auto discount = static_cast<float>(settings().discount);
    double sum = 0;
    double squares = 0;
    for (int i = kRoundSteps - 1; i >= 0; --i) {
      PpoStep& step = steps_[i];
      const PpoStep& next = steps_[i + kPpoGames];
      const float later = next.value + kGaeLambda * next.advantage;
      step.advantage =
          step.reward + (step.is_last ? 0 : discount * later) - step.value;
      sum += step.advantage;
      squares += step.advantage * step.advantage;
      std::swap(order_[i], order_[random().Below(i + 1)]);
    }
    const double mean = sum / kRoundSteps;
    mean_advantage_ = static_cast<float>(mean);
    advantage_spread_ = static_cast<float>(
        std::sqrt(std::max(squares / kRoundSteps - mean * mean, 1e-8)));
  }

  void LearnFromBatch(double done) {
    const std::span<int> batch = std::span(order_).subspan(
        learned_,
        std::min<size_t>(settings().batch_size, order_.size() - learned_));
    learned_ += batch.size();
    // Heads in one place light the same inputs, whose weights are then cached.
    std::vector<std::pair<int, int>> by_place;
    for (const int i : batch)
      by_place.emplace_back(steps_[i].inputs.front().index, i);
    std::ranges::sort(by_place);
    std::vector<SparseLearner::Inputs> inputs;
    double loss = 0;
    for (const auto& [place, i] : by_place) {
      inputs.emplace_back(steps_[i].inputs);
      loss += 0.5 * steps_[i].advantage * steps_[i].advantage;
    }
    CountUpdate(loss / static_cast<double>(batch.size()));
    const auto entropy_bonus = static_cast<float>(
        std::lerp(kFirstEntropyBonus, kLastEntropyBonus, done));
    learner_.Update(
        inputs,
        [&](int sample, std::span<const float> outputs,
            std::span<float> slopes) {
          FindSlopes(steps_[by_place[sample].second], entropy_bonus, outputs,
                     slopes);
        },
        settings().learning_rate * (1 - done));
  }

  // Of the clipped objective, the entropy bonus and the value's squared error.
  void FindSlopes(const PpoStep& step, float entropy_bonus,
                  std::span<const float> outputs,
                  std::span<float> slopes) const {
    const std::array<float, kActionCount> chances = Softmax(outputs);
    std::array<float, kActionCount> logs;
    float entropy = 0;
    for (int action = 0; action < kActionCount; ++action) {
      logs[action] = std::log(chances[action]);
      entropy -= chances[action] * logs[action];
    }
    const float advantage =
        (step.advantage - mean_advantage_) / advantage_spread_;
    const float ratio = chances[step.action] / step.chance;
    const bool is_clipped =
        advantage > 0 ? ratio > 1 + kClip : ratio < 1 - kClip;
    // The cap is the dual clip of Ye and others (2020).
    const float weight = is_clipped ? 0 : advantage * std::min(ratio, 3.0F);
    for (int action = 0; action < kActionCount; ++action) {
      slopes[action] =
          chances[action] * (weight + entropy_bonus * (logs[action] + entropy));
    }
    slopes[step.action] -= weight;
    slopes.back() = kValueWeight * (kPpoValueScale * outputs.back() -
                                    step.value - step.advantage);
  }

  const Position layout_;
  Crew crew_;
  SparseLearner learner_;
  std::deque<PpoPlayer> players_;
  std::vector<PpoStep> steps_;  // By turn, and then by game.
  std::vector<int> order_;      // In which it learns from them.
  // How far the round has come.
  size_t turn_ = 0;
  size_t learned_ = 0;
  float mean_advantage_ = 0;
  float advantage_spread_ = 1;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Trainer>> MakePpoTrainer(
    const TrainingSettings& settings, Model model, Random random,
    WorkerPool::Share& pool) {
  ASSIGN_OR_RETURN(Position layout, LayOut(settings.setup.rules));
  if (model.steps == 0) {
    // With small last weights, it starts with no habits.
    const int last_layer =
        (model.network.sizes.rbegin()[1] + 1) * OutputCount(model.vision);
    for (float& weight : std::span(model.network.parameters).last(last_layer))
      weight /= 10;
  }
  return std::make_unique<PpoTrainer>(settings, std::move(model), random,
                                      std::move(layout), pool);
}

}  // namespace snakepit
