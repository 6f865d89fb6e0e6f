// Many games that a learner steps together. Each has a slot, and when it ends,
// the slot starts its next game, within the same step or in place of the next.
// A frame has a row for each player of each slot.
//
//   RETURN_IF_ERROR(env.BeginReset(seeds));  // Or BeginStep(actions).
//   RETURN_IF_ERROR(env.Advance([] { return false; }).status());
//   EnvFrame frame = env.TakeFrame();

#ifndef SNAKEPIT_SERVER_COMMON_VECTOR_ENV_H_
#define SNAKEPIT_SERVER_COMMON_VECTOR_ENV_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/pause.h"
#include "server/base/status_macros.h"
#include "server/common/random.h"

namespace snakepit {

// How a player's game ended. Clients get these as five numbers.
struct FinishedEpisode {
  uint64_t row = 0;
  uint64_t seed = 0;
  // An Outcome and the apples, or in a battle a Cause and the place.
  uint64_t outcome = 0;
  uint64_t steps = 0;
  uint64_t score = 0;
};

// What a reset or a step gives, in the order of the rows.
struct EnvFrame {
  std::string observations;
  // A byte for each action: 1 if it is safe. All 0 once the player has ended.
  std::string action_masks;
  // These three are empty after a reset.
  std::vector<float> rewards;
  std::vector<uint8_t> terminated;
  std::vector<uint8_t> truncated;
  std::vector<FinishedEpisode> finished;
  // Of those players' last positions, in their order.
  std::string final_observations;
};

// All that is needed to bring one slot back to where it is.
struct SlotHistory {
  uint64_t first_seed = 0;
  // The games that came before the current one.
  uint64_t earlier_games = 0;
  // Those of the current game, a byte for each player in each step.
  std::string actions = {};
};

struct VectorOptions {
  size_t slots = 1;  // At least 1.
  // If set, a frame shows a finished game. The slot's next actions are ignored,
  // and start the next game with a reward of 0.
  bool resets_next_step = false;
  // Whether History can be called.
  bool keeps_history = false;
};

// `Games` is SoloGames or battle::BattleGames. It has no games until its first
// reset. Not thread-safe.
template <typename Games>
class VectorEnv {
 public:
  using Episode = typename Games::Episode;

  VectorEnv(Games games, VectorOptions options)
      : games_(std::move(games)), options_(options), slots_(options.slots) {}

  const Games& games() const { return games_; }

  // Begins a frame in which every slot starts anew. Slot i plays seeds[i], and
  // after that the games of its SeriesSeed. Unless there is one seed for each
  // slot, this returns INVALID_ARGUMENT and changes nothing.
  absl::Status BeginReset(std::span<const uint64_t> seeds) {
    RETURN_IF_ERROR(CheckLength("seeds", seeds.size(), slots_.size()));
    for (size_t i = 0; i < seeds.size(); ++i)
      slots_[i].history = {.first_seed = seeds[i]};
    BeginFrame({});
    return absl::OkStatus();
  }

  // Begins a frame in which row i plays actions[i]. Returns FAILED_PRECONDITION
  // unless a reset, and every frame since, has been completed. Returns
  // INVALID_ARGUMENT unless each row has one valid action. An error changes
  // nothing.
  absl::Status BeginStep(std::span<const uint8_t> actions) {
    if (!can_step_)
      return absl::FailedPreconditionError("a reset must come before a step");
    RETURN_IF_ERROR(CheckLength("actions", actions.size(), rows()));
    RETURN_IF_ERROR(CheckRange("one of actions", std::ranges::max(actions), 0,
                               games_.action_count() - 1));
    BeginFrame(actions);
    return absl::OkStatus();
  }

  // Works on the frame that was begun. Returns true once it is complete, or
  // false if it paused and must be called again. `on_game` is shown each slot's
  // game after its move, before a finished one is replaced. An error means that
  // a game could not start, and the environment then needs a reset.
  [[gnu::noinline]] absl::StatusOr<bool> Advance(
      ShouldPause should_pause,
      absl::FunctionRef<void(const Episode&)> on_game = [](const Episode&) {}) {
    // Asking takes about as long as a step, unless a rival has to think.
    const size_t pause_mask = games_.has_rivals() ? 0 : 15;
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

  // Hands over the frame that Advance has completed.
  EnvFrame TakeFrame() { return std::exchange(frame_, {}); }

  // Returns the history of each slot, or nothing while a reset is needed.
  std::vector<SlotHistory> History() const {
    std::vector<SlotHistory> histories;
    if (!can_step_) return histories;
    histories.reserve(slots_.size());
    for (const Slot& slot : slots_) histories.push_back(slot.history);
    return histories;
  }

  // Plays the histories of an environment with the same options again, rivals
  // and all. If they do not fit, it returns INVALID_ARGUMENT and needs a reset.
  absl::Status Restore(std::span<const SlotHistory> histories) {
    can_step_ = false;
    RETURN_IF_ERROR(CheckLength("histories", histories.size(), slots_.size()));
    const size_t players = games_.players();
    for (size_t i = 0; i < slots_.size(); ++i) {
      Slot& slot = slots_[i];
      slot.history = histories[i];
      RETURN_IF_ERROR(StartGame(slot));
      const std::vector<uint8_t> all(histories[i].actions.begin(),
                                     histories[i].actions.end());
      for (std::span rest(all); !rest.empty(); rest = rest.subspan(players)) {
        if (games_.IsOver(*slot.episode) || rest.size() < players ||
            std::ranges::max(rest.first(players)) >= games_.action_count())
          return absl::InvalidArgumentError("a history does not fit its game");
        Play(slot, rest.first(players), [](int, const auto&) {});
      }
    }
    can_step_ = true;
    return absl::OkStatus();
  }

 private:
  struct Slot {
    // Returns the seed of the current game.
    uint64_t seed() const {
      return history.earlier_games == 0
                 ? history.first_seed
                 : SeriesSeed(history.first_seed, history.earlier_games);
    }

    SlotHistory history;
    std::optional<Episode> episode;
  };

  size_t rows() const { return slots_.size() * games_.players(); }

  static absl::Status CheckLength(absl::string_view name, size_t size,
                                  size_t slots) {
    if (size == slots) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "the length of ", name, " is ", size, ", but slots is ", slots));
  }

  void BeginFrame(std::span<const uint8_t> actions) {
    actions_.assign(actions.begin(), actions.end());
    slots_left_ = slots_.size();
    can_step_ = false;
    frame_ = {};
    frame_.observations.resize(rows() * games_.observation_bytes());
    frame_.action_masks.resize(rows() * games_.action_count());
    frame_.rewards.resize(actions.size());
    frame_.terminated.resize(actions.size());
    frame_.truncated.resize(actions.size());
  }

  // Resets or steps one slot, and adds it to the frame.
  absl::Status AdvanceSlot(size_t index,
                           absl::FunctionRef<void(const Episode&)> on_game) {
    Slot& slot = slots_[index];
    const size_t first_row = index * games_.players();
    if (actions_.empty()) {
      RETURN_IF_ERROR(StartGame(slot));
    } else if (games_.IsOver(*slot.episode)) {
      RETURN_IF_ERROR(StartNextGame(slot));
    } else {
      PrefetchAfter(index);
      Play(slot, std::span(actions_).subspan(first_row, games_.players()),
           [&](int player, const auto& feedback) {
             const size_t row = first_row + player;
             frame_.rewards[row] = static_cast<float>(feedback.reward);
             frame_.terminated[row] = feedback.terminated ? 1 : 0;
             frame_.truncated[row] = feedback.truncated ? 1 : 0;
             if (feedback.terminated || feedback.truncated)
               AddEnding(slot, player, row);
           });
    }
    on_game(*slot.episode);
    if (games_.IsOver(*slot.episode) && !options_.resets_next_step) {
      RETURN_IF_ERROR(StartNextGame(slot));
    }
    for (int player = 0; player < games_.players(); ++player) {
      const size_t row = first_row + player;
      games_.Observe(*slot.episode, player,
                     &frame_.observations[row * games_.observation_bytes()]);
      games_.WriteMask(*slot.episode, player,
                       &frame_.action_masks[row * games_.action_count()]);
    }
    return absl::OkStatus();
  }

  void AddEnding(const Slot& slot, int player, size_t row) {
    FinishedEpisode& ending =
        frame_.finished.emplace_back(games_.EndingOf(*slot.episode, player));
    ending.row = row;
    ending.seed = slot.seed();
    const size_t end = frame_.final_observations.size();
    frame_.final_observations.resize(end + games_.observation_bytes());
    games_.Observe(*slot.episode, player, &frame_.final_observations[end]);
  }

  // Thousands of games do not fit the cache, and each is a chain of pointers
  // that the CPU cannot foresee. So each link is fetched a few slots before the
  // next.
  [[gnu::always_inline]] void PrefetchAfter(size_t index) const {
    constexpr size_t kLead = 3;
    constexpr size_t kMostBytes = 512;
    if (index + 3 * kLead >= slots_.size()) return;
    const auto* const far =
        reinterpret_cast<const char*>(&slots_[index + 3 * kLead]);
    for (size_t byte = 0; byte < std::min(sizeof(Slot), kMostBytes); byte += 64)
      __builtin_prefetch(far + byte);
    const Slot& nearer = slots_[index + 2 * kLead];
    __builtin_prefetch(nearer.history.actions.data() +
                       nearer.history.actions.size());
    Games::Prefetch(*nearer.episode, *slots_[index + kLead].episode);
  }

  absl::Status StartGame(Slot& slot) {
    slot.history.actions.clear();
    return games_.Start(slot.seed(), slot.episode);
  }

  absl::Status StartNextGame(Slot& slot) {
    ++slot.history.earlier_games;
    return StartGame(slot);
  }

  template <typename Tell>
  void Play(Slot& slot, std::span<const uint8_t> actions, Tell tell) {
    if (options_.keeps_history) {
      for (const uint8_t action : actions)
        slot.history.actions.push_back(static_cast<char>(action));
    }
    games_.Play(*slot.episode, actions, tell);
  }

  Games games_;
  VectorOptions options_;
  std::vector<Slot> slots_;
  bool can_step_ = false;

  // The frame that is being made.
  std::vector<uint8_t> actions_;  // Empty in a reset.
  size_t slots_left_ = 0;
  EnvFrame frame_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_VECTOR_ENV_H_
