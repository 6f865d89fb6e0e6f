#include "server/solo/train/trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/base/status_macros.h"

namespace snakepit {
namespace {

absl::Status Diverged() {
  return absl::FailedPreconditionError(
      "training has diverged; try a lower learning_rate or discount");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Trainer>> Trainer::Create(
    const TrainingSettings& settings, std::optional<Model> resumed,
    WorkerPool::Share& pool) {
  RETURN_IF_ERROR(CheckSettings(settings));
  const Grid grid = GridOf(settings.setup.rules);
  Model model = {.vision = settings.vision,
                 .width = grid.width(),
                 .height = grid.height(),
                 .games = resumed.has_value() ? resumed->games : 0,
                 .steps = resumed.has_value() ? resumed->steps : 0,
                 .settings = SettingsText(settings),
                 .network = {}};
  // A series apart from that of the games.
  Random random(SeriesSeed(~settings.seed, model.games));
  if (resumed.has_value()) {
    RETURN_IF_ERROR(CheckSameSettings(settings, resumed->settings));
    if (resumed->network.sizes != LayerSizes(settings)) {
      return absl::InvalidArgumentError(
          "the model is malformed: its layers do not fit its settings");
    }
    model.network = std::move(resumed->network);
  } else {
    model.network = RandomNetwork(LayerSizes(settings), random);
  }
  if (settings.method == Method::kPpo)
    return MakePpoTrainer(settings, std::move(model), random, pool);
  return MakeQTrainer(settings, std::move(model), random);
}

absl::Status Trainer::Advance(double done) {
  RETURN_IF_ERROR(Learn(done));
  return std::isfinite(stretch_.loss) ? absl::OkStatus() : Diverged();
}

void Trainer::CountGame(const Score& score) {
  ++model_.games;
  ++stretch_.games;
  stretch_.filled_games += score.outcome == Outcome::kFilled ? 1 : 0;
  stretch_.steps += score.steps;
  stretch_.apples += score.apples;
  stretch_.most_apples = std::max(stretch_.most_apples, score.apples);
}

void Trainer::CountUpdate(double loss) {
  ++stretch_.updates;
  stretch_.loss += loss;
}

absl::StatusOr<Model> Trainer::Checkpoint() const {
  Model model = model_;
  model.network = NetworkToSave();
  if (!std::ranges::all_of(model.network.parameters,
                           [](float value) { return std::isfinite(value); })) {
    return Diverged();
  }
  return model;
}

}  // namespace snakepit
