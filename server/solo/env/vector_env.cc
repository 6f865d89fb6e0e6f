#include "server/solo/env/vector_env.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {

uint64_t VectorEnv::Slot::seed() const {
  return history.earlier_games == 0
             ? history.first_seed
             : SeriesSeed(history.first_seed, history.earlier_games);
}

absl::StatusOr<VectorEnv> VectorEnv::Create(Options options) {
  RETURN_IF_ERROR(CheckRange("slots", options.slots, 1, kNoLimit));
  RETURN_IF_ERROR(CheckFraction("discount", options.discount));
  RETURN_IF_ERROR(CheckRewards(options.rewards));
  ASSIGN_OR_RETURN(Position layout, LayOut(options.setup.rules));
  return VectorEnv(std::move(options), std::move(layout));
}

uint64_t VectorEnv::EstimateBytes(const Options& options) {
  return SetupBytes(options.setup) + options.slots * MatchBytes(options.setup);
}

VectorEnv::VectorEnv(Options options, Position layout)
    : options_(std::move(options)),
      layout_(std::move(layout)),
      spaces_(options_.vision, options_.actions, GridOf(options_.setup.rules)),
      slots_(options_.slots) {}

absl::Status VectorEnv::BeginReset(std::span<const uint64_t> seeds) {
  RETURN_IF_ERROR(CheckOneForEachSlot("seeds", seeds.size()));
  for (size_t i = 0; i < seeds.size(); ++i)
    slots_[i].history = {.first_seed = seeds[i]};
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
  // Asking takes about as long as a step, unless a rival has to think.
  const size_t pause_mask = options_.setup.rival.has_value() ? 0 : 15;
  while (slots_left_ > 0) {
    const size_t index = slots_.size() - slots_left_;
    if (absl::Status status = AdvanceSlot(index, on_game); !status.ok()) {
      slots_left_ = 0;
      return status;
    }
    can_step_ = --slots_left_ == 0;
    if (slots_left_ > 0 && (index & pause_mask) == 0 && should_pause())
      return false;
  }
  return true;
}

std::vector<SlotHistory> VectorEnv::History() const {
  std::vector<SlotHistory> histories;
  if (!can_step_) return histories;
  histories.reserve(slots_.size());
  for (const Slot& slot : slots_) histories.push_back(slot.history);
  return histories;
}

absl::Status VectorEnv::Restore(std::span<const SlotHistory> histories) {
  can_step_ = false;
  RETURN_IF_ERROR(CheckOneForEachSlot("histories", histories.size()));
  for (size_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    slot.history = histories[i];
    RETURN_IF_ERROR(StartGame(slot));
    for (const char byte : histories[i].actions) {
      const auto action = static_cast<uint8_t>(byte);
      if (slot.episode->game().is_over() || action >= spaces_.action_count())
        return absl::InvalidArgumentError("a history does not fit its game");
      PlayAction(slot, action);
    }
  }
  can_step_ = true;
  return absl::OkStatus();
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
  frame_.observations.resize(slots_.size() * spaces_.observation_bytes());
  frame_.action_masks.resize(slots_.size() * spaces_.action_count());
  frame_.rewards.resize(actions.size());
  frame_.terminated.resize(actions.size());
  frame_.truncated.resize(actions.size());
}

absl::Status VectorEnv::AdvanceSlot(
    size_t index, absl::FunctionRef<void(const Game&)> on_game) {
  Slot& slot = slots_[index];
  if (!actions_.empty()) PrefetchAfter(index);
  if (actions_.empty()) {
    RETURN_IF_ERROR(StartGame(slot));
  } else if (slot.episode->game().is_over()) {
    RETURN_IF_ERROR(StartNextGame(slot));
  } else {
    const Feedback feedback = PlayAction(slot, actions_[index]);
    frame_.rewards[index] =
        static_cast<float>(feedback.reward + feedback.shaping);
    frame_.terminated[index] = feedback.terminated ? 1 : 0;
    frame_.truncated[index] = feedback.truncated ? 1 : 0;
  }
  const Game& game = slot.episode->game();
  on_game(game);
  if (game.is_over()) {
    frame_.finished.push_back({index, slot.seed(), game.score()});
    spaces_.AppendObservation(game.position(), frame_.final_observations);
    if (!options_.resets_next_step) {
      RETURN_IF_ERROR(StartNextGame(slot));
    }
  }
  spaces_.WriteObservation(
      game.position(),
      &frame_.observations[index * spaces_.observation_bytes()]);
  if (!game.is_over()) {
    spaces_.WriteMask(game.position(),
                      &frame_.action_masks[index * spaces_.action_count()]);
  }
  return absl::OkStatus();
}

// Thousands of games do not fit the cache, and each is a chain of pointers that
// the CPU cannot foresee. So each link is fetched a few slots before the next.
void VectorEnv::PrefetchAfter(size_t index) const {
  constexpr size_t kLead = 3;
  if (index + 3 * kLead >= slots_.size()) return;
  const auto* const far =
      reinterpret_cast<const char*>(&slots_[index + 3 * kLead]);
  for (size_t byte = 0; byte < sizeof(Slot); byte += 64)
    __builtin_prefetch(far + byte);
  const Slot& nearer = slots_[index + 2 * kLead];
  nearer.episode->game().position().PrefetchBoard();
  __builtin_prefetch(nearer.history.actions.data() +
                     nearer.history.actions.size());
  slots_[index + kLead].episode->game().position().PrefetchPlayer();
}

absl::Status VectorEnv::StartGame(Slot& slot) {
  slot.history.actions.clear();
  if (slot.episode.has_value())
    return slot.episode->Restart(options_.setup, layout_, slot.seed());
  ASSIGN_OR_RETURN(slot.episode, Episode::Start(options_.setup, slot.seed()));
  return absl::OkStatus();
}

absl::Status VectorEnv::StartNextGame(Slot& slot) {
  ++slot.history.earlier_games;
  return StartGame(slot);
}

Feedback VectorEnv::PlayAction(Slot& slot, uint8_t action) {
  if (options_.keeps_history)
    slot.history.actions.push_back(static_cast<char>(action));
  return slot.episode->Step(
      spaces_.MoveOf(action, slot.episode->game().position()),
      options_.shaping ? std::optional(options_.discount) : std::nullopt,
      options_.rewards);
}

}  // namespace snakepit
