// Many games that a learner steps together. Each has a slot, and when it ends,
// the slot starts its next game, within the same step or in place of the next.
//
//   ASSIGN_OR_RETURN(VectorEnv env, VectorEnv::Create(options));
//   RETURN_IF_ERROR(env.BeginReset(seeds));  // Or BeginStep(actions).
//   RETURN_IF_ERROR(env.Advance([] { return false; }).status());
//   EnvFrame frame = env.TakeFrame();

#ifndef SNAKEPIT_SERVER_SOLO_ENV_VECTOR_ENV_H_
#define SNAKEPIT_SERVER_SOLO_ENV_VECTOR_ENV_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/base/pause.h"
#include "server/solo/env/episode.h"
#include "server/solo/env/spaces.h"

namespace snakepit {

// A game that ended in a step.
struct FinishedEpisode {
  size_t slot = 0;
  uint64_t seed = 0;
  Score score;
};

// What a reset or a step gives, in the order of the slots.
struct EnvFrame {
  // Packed as Spaces packs them.
  std::string observations;
  std::string action_masks;
  // One for each slot, as in Feedback. They are empty after a reset.
  std::vector<float> rewards;
  std::vector<uint8_t> terminated;
  std::vector<uint8_t> truncated;
  std::vector<FinishedEpisode> finished;
  // Of those games' last positions, packed in their order.
  std::string final_observations;
};

// All that is needed to bring one slot back to where it is.
struct SlotHistory {
  uint64_t first_seed = 0;
  // The games that came before the current one.
  uint64_t earlier_games = 0;
  // Those of the current game, a byte each.
  std::string actions = {};
};

// Not thread-safe.
class VectorEnv {
 public:
  struct Options {
    Setup setup;  // Its rules must be valid.
    size_t slots = 1;
    Vision vision = Vision::kSenses;
    ActionSet actions = ActionSet::kRelative;
    // Whether rewards include Feedback::shaping, which uses `discount`.
    bool shaping = false;
    double discount = kDefaultDiscount;
    Rewards rewards = {};
    // If set, a frame shows a finished game with no safe action. The slot's
    // next action is ignored, and starts the next game with a reward of 0.
    bool resets_next_step = false;
    // Whether History can be called.
    bool keeps_history = false;
  };

  // Returns an environment that has no games until its first reset, or
  // INVALID_ARGUMENT if there are no slots, the discount is not from 0 to 1,
  // or a reward is not finite.
  static absl::StatusOr<VectorEnv> Create(Options options);

  // Returns roughly how much memory the games of an environment take.
  static uint64_t EstimateBytes(const Options& options);

  const Spaces& spaces() const { return spaces_; }

  // Begins a frame in which every slot starts anew. Slot i plays seeds[i], and
  // after that the games of its SeriesSeed. Unless there is one seed for each
  // slot, this returns INVALID_ARGUMENT and changes nothing.
  absl::Status BeginReset(std::span<const uint64_t> seeds);

  // Begins a frame in which slot i plays actions[i]. Returns
  // FAILED_PRECONDITION unless a reset, and every frame since, has been
  // completed. Returns INVALID_ARGUMENT unless each slot has one valid action.
  // An error changes nothing.
  absl::Status BeginStep(std::span<const uint8_t> actions);

  // Works on the frame that was begun. Returns true once it is complete, or
  // false if it paused and must be called again. `on_game` is shown each slot's
  // game after its move, before a finished one is replaced. An error means that
  // a game could not start, and the environment then needs a reset.
  absl::StatusOr<bool> Advance(
      ShouldPause should_pause,
      absl::FunctionRef<void(const Game&)> on_game = [](const Game&) {});

  // Hands over the frame that Advance has completed.
  EnvFrame TakeFrame() { return std::exchange(frame_, {}); }

  // Returns the history of each slot, or nothing while a reset is needed.
  std::vector<SlotHistory> History() const;
  // Plays the histories of an environment with the same options again, rivals
  // and all. If they do not fit, it returns INVALID_ARGUMENT and needs a reset.
  absl::Status Restore(std::span<const SlotHistory> histories);

 private:
  struct Slot {
    // Returns the seed of the current game.
    uint64_t seed() const;

    SlotHistory history;
    std::optional<Episode> episode;
  };

  VectorEnv(Options options, Position layout);

  absl::Status CheckOneForEachSlot(absl::string_view name, size_t size) const;
  void BeginFrame(std::span<const uint8_t> actions);
  // Resets or steps one slot, and adds it to the frame.
  absl::Status AdvanceSlot(size_t index,
                           absl::FunctionRef<void(const Game&)> on_game);
  // Has the CPU fetch the games that come soon after this one.
  [[gnu::always_inline]] inline void PrefetchAfter(size_t index) const;
  absl::Status StartGame(Slot& slot);
  absl::Status StartNextGame(Slot& slot);
  Feedback PlayAction(Slot& slot, uint8_t action);

  Options options_;
  Position layout_;
  Spaces spaces_;
  std::vector<Slot> slots_;
  bool can_step_ = false;

  // The frame that is being made.
  std::vector<uint8_t> actions_;  // Empty in a reset.
  size_t slots_left_ = 0;
  EnvFrame frame_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_ENV_VECTOR_ENV_H_
