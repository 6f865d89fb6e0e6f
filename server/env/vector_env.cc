#include "server/env/vector_env.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/play/memory_estimates.h"

namespace snakepit {

uint64_t VectorEnv::Slot::seed() const {
  return finished_games == 0 ? first_seed
                             : SeriesSeed(first_seed, finished_games);
}

absl::StatusOr<VectorEnv> VectorEnv::Create(Options options) {
  RETURN_IF_ERROR(CheckRange("slots", options.slots, 1, kNoLimit));
  RETURN_IF_ERROR(CheckFraction("discount", options.discount));
  return VectorEnv(std::move(options));
}

uint64_t VectorEnv::EstimateBytes(const Options& options) {
  return SetupBytes(options.setup) + options.slots * MatchBytes(options.setup);
}

VectorEnv::VectorEnv(Options options)
    : options_(std::move(options)),
      spaces_(options_.vision, options_.actions, GridOf(options_.setup.rules)),
      slots_(options_.slots) {}

absl::Status VectorEnv::BeginReset(std::span<const uint64_t> seeds) {
  RETURN_IF_ERROR(CheckOneForEachSlot("seeds", seeds.size()));
  for (size_t i = 0; i < seeds.size(); ++i) {
    slots_[i].first_seed = seeds[i];
    slots_[i].finished_games = 0;
  }
  BeginFrame({});
  return absl::OkStatus();
}

absl::Status VectorEnv::BeginStep(std::span<const uint8_t> actions) {
  if (!can_step_)
    return absl::FailedPreconditionError("a reset must come before a step");
  RETURN_IF_ERROR(CheckOneForEachSlot("actions", actions.size()));
  RETURN_IF_ERROR(CheckRange("one of actions", std::ranges::max(actions), 0,
                             spaces_.action_count() - 1));
  BeginFrame(actions);
  return absl::OkStatus();
}

absl::StatusOr<bool> VectorEnv::Advance(
    ShouldPause should_pause, absl::FunctionRef<void(const Game&)> on_game) {
  while (slots_left_ > 0) {
    if (absl::Status status = AdvanceSlot(slots_.size() - slots_left_, on_game);
        !status.ok()) {
      slots_left_ = 0;
      return status;
    }
    can_step_ = --slots_left_ == 0;
    if (slots_left_ > 0 && should_pause()) return false;
  }
  return true;
}

absl::Status VectorEnv::CheckOneForEachSlot(absl::string_view name,
                                            size_t size) const {
  if (size == slots_.size()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "the length of ", name, " is ", size, ", but slots is ", slots_.size()));
}

void VectorEnv::BeginFrame(std::span<const uint8_t> actions) {
  actions_.assign(actions.begin(), actions.end());
  slots_left_ = slots_.size();
  can_step_ = false;
  frame_ = {};
}

absl::Status VectorEnv::AdvanceSlot(
    size_t index, absl::FunctionRef<void(const Game&)> on_game) {
  Slot& slot = slots_[index];
  if (actions_.empty()) {
    ASSIGN_OR_RETURN(slot.episode, Episode::Start(options_.setup, slot.seed()));
  } else {
    PlayAction(*slot.episode, actions_[index]);
  }
  on_game(slot.episode->game());
  if (const Game& game = slot.episode->game(); game.is_over()) {
    FinishedEpisode& finished = frame_.finished.emplace_back();
    finished.slot = index;
    finished.seed = slot.seed();
    finished.score = game.score();
    spaces_.AppendObservation(game.position(), finished.observation);
    ++slot.finished_games;
    ASSIGN_OR_RETURN(slot.episode, Episode::Start(options_.setup, slot.seed()));
  }
  const Position& position = slot.episode->game().position();
  spaces_.AppendObservation(position, frame_.observations);
  spaces_.AppendMask(position, frame_.action_masks);
  return absl::OkStatus();
}

void VectorEnv::PlayAction(Episode& episode, int action) {
  const Feedback feedback = episode.Step(
      spaces_.MoveOf(action, episode.game().position()), options_.discount);
  frame_.rewards.push_back(static_cast<float>(
      feedback.reward + (options_.shaping ? feedback.shaping : 0)));
  frame_.terminated.push_back(feedback.terminated ? 1 : 0);
  frame_.truncated.push_back(feedback.truncated ? 1 : 0);
}

}  // namespace snakepit
