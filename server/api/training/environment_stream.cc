#include "server/api/training/environment_stream.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/training.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/env/episode.h"
#include "server/play/memory_estimates.h"

namespace snakepit {
namespace {

constexpr int kMaxSlots = 4096;
// Board vision takes three bytes a cell, and twice that if every game ends.
// Both limits keep a frame under 4 MiB.
constexpr int kMaxCells = 1 << 19;
constexpr int kMaxCellsWithStates = 1 << 17;

absl::Status CheckSlots(absl::string_view field, uint64_t slots,
                        const Grid& grid, int max_cells) {
  return CheckRange(
      absl::StrCat("on ", grid.width(), "x", grid.height(), ", ", field), slots,
      1, std::min(kMaxSlots, max_cells / grid.area()));
}

class EnvironmentConversation final
    : public Conversation<v1::VectorEnvironmentRequest,
                          v1::VectorEnvironmentResponse> {
 public:
  explicit EnvironmentConversation(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Hear(const v1::VectorEnvironmentRequest& request) override {
    if (request.has_setup() == spaces_.has_value()) {
      return absl::InvalidArgumentError(
          "setup must be in the first message, and only there");
    }
    next_slot_ = 0;
    if (request.has_setup()) return HearSetup(request.setup());
    if (request.has_reset()) return HearReset(request.reset());
    if (request.has_step()) return HearStep(request.step());
    return absl::InvalidArgumentError("the message has no reset and no step");
  }

  void HearEnd() override { has_ended_ = true; }

  absl::StatusOr<Spoke> Speak(v1::VectorEnvironmentResponse& response,
                              ShouldPause should_pause) override {
    if (owed_ == Owed::kNothing)
      return has_ended_ ? Spoke::kEnd : Spoke::kNothing;
    if (owed_ == Owed::kSpaces) {
      Write(*spaces_, response.mutable_spaces());
    } else {
      while (next_slot_ < slots_.size()) {
        RETURN_IF_ERROR(Advance(next_slot_++));
        if (should_pause()) return Spoke::kPaused;
      }
      response.mutable_frame()->Swap(&frame_);
    }
    owed_ = Owed::kNothing;
    return Spoke::kMessage;
  }

 private:
  enum class Owed : uint8_t { kNothing, kSpaces, kReset, kStep };

  struct Slot {
    uint64_t first_seed = 0;
    uint64_t finished_games = 0;
    std::optional<Episode> episode;

    uint64_t seed() const {
      return finished_games == 0 ? first_seed
                                 : SeriesSeed(first_seed, finished_games);
    }
  };

  absl::Status HearSetup(const v1::EnvironmentSetup& message) {
    ASSIGN_OR_RETURN(setup_, ReadRules(message.rules()));
    ASSIGN_OR_RETURN(const Vision vision, ReadVision(message.vision()));
    ASSIGN_OR_RETURN(const ActionSet actions, ReadActionSet(message.actions()));
    const Grid grid = GridOf(setup_.rules);
    include_states_ = message.include_states();
    RETURN_IF_ERROR(
        CheckSlots(include_states_ ? "with include_states, slots" : "slots",
                   message.slots(), grid,
                   include_states_ ? kMaxCellsWithStates : kMaxCells));
    RETURN_IF_ERROR(limits_.games_at_once().Check(message.slots()));
    RETURN_IF_ERROR(memory_.Resize(SetupBytes(setup_) +
                                   message.slots() * MatchBytes(setup_)));
    shaping_ = message.shaping();
    if (message.has_discount()) discount_ = message.discount();
    RETURN_IF_ERROR(CheckFraction("discount", discount_));
    spaces_.emplace(vision, actions, grid);
    slots_.resize(message.slots());
    owed_ = Owed::kSpaces;
    return absl::OkStatus();
  }

  absl::Status HearReset(const v1::EnvironmentReset& message) {
    RETURN_IF_ERROR(CheckOneForEachSlot("seeds", message.seeds_size()));
    for (int i = 0; i < message.seeds_size(); ++i) {
      slots_[i].first_seed = message.seeds(i);
      slots_[i].finished_games = 0;
    }
    owed_ = Owed::kReset;
    return absl::OkStatus();
  }

  absl::Status HearStep(const v1::EnvironmentStep& message) {
    if (!slots_.front().episode.has_value())
      return absl::FailedPreconditionError("a reset must come before a step");
    RETURN_IF_ERROR(CheckOneForEachSlot("actions", message.actions().size()));
    actions_.assign(message.actions().begin(), message.actions().end());
    RETURN_IF_ERROR(CheckRange("one of actions", std::ranges::max(actions_), 0,
                               spaces_->action_count() - 1));
    owed_ = Owed::kStep;
    return absl::OkStatus();
  }

  absl::Status CheckOneForEachSlot(absl::string_view field, size_t size) const {
    if (size == slots_.size()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the length of ", field, " is ", size, ", but slots is ",
                     slots_.size()));
  }

  // Resets or steps one slot, and adds it to the frame.
  absl::Status Advance(size_t index) {
    Slot& slot = slots_[index];
    if (owed_ == Owed::kReset) {
      ASSIGN_OR_RETURN(slot.episode, Episode::Start(setup_, slot.seed()));
    } else {
      Step(*slot.episode, actions_[index]);
    }
    if (include_states_) Write(slot.episode->game(), frame_.add_states());
    if (const Game& game = slot.episode->game(); game.is_over()) {
      v1::FinishedGame* const finished = frame_.add_finished();
      finished->set_slot(index);
      finished->set_seed(slot.seed());
      spaces_->AppendObservation(game.position(),
                                 *finished->mutable_observation());
      Write(game.score(), finished->mutable_score());
      ++slot.finished_games;
      ASSIGN_OR_RETURN(slot.episode, Episode::Start(setup_, slot.seed()));
    }
    const Position& position = slot.episode->game().position();
    spaces_->AppendObservation(position, *frame_.mutable_observations());
    spaces_->AppendMask(position, *frame_.mutable_action_masks());
    return absl::OkStatus();
  }

  void Step(Episode& episode, int action) {
    const Feedback feedback = episode.Step(
        spaces_->MoveOf(action, episode.game().position()), discount_);
    const auto reward =
        static_cast<float>(feedback.reward + (shaping_ ? feedback.shaping : 0));
    frame_.mutable_rewards()->append(reinterpret_cast<const char*>(&reward),
                                     sizeof(reward));
    frame_.mutable_terminated()->push_back(feedback.terminated ? 1 : 0);
    frame_.mutable_truncated()->push_back(feedback.truncated ? 1 : 0);
  }

  const Limits& limits_;
  Lease memory_;
  Setup setup_;
  std::optional<Spaces> spaces_;
  bool shaping_ = false;
  double discount_ = kDefaultDiscount;
  bool include_states_ = false;
  std::vector<Slot> slots_;
  bool has_ended_ = false;

  // The answer in the making.
  Owed owed_ = Owed::kNothing;
  std::vector<uint8_t> actions_;
  size_t next_slot_ = 0;
  v1::EnvironmentFrame frame_;
};

}  // namespace

std::unique_ptr<
    Conversation<v1::VectorEnvironmentRequest, v1::VectorEnvironmentResponse>>
VectorEnvironment(const CallContext& call) {
  return std::make_unique<EnvironmentConversation>(call);
}

absl::StatusOr<Work> Observe(const CallContext& /*call*/,
                             const v1::ObserveRequest& request,
                             v1::ObserveResponse& response) {
  return Once([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const Vision vision, ReadVision(request.vision()));
    ASSIGN_OR_RETURN(const ActionSet actions, ReadActionSet(request.actions()));
    if (request.positions().empty())
      return absl::InvalidArgumentError("positions is empty");
    ASSIGN_OR_RETURN(const Position first, ReadPosition(request.positions(0)));
    const Grid& grid = first.grid();
    RETURN_IF_ERROR(CheckSlots("the length of positions",
                               request.positions_size(), grid, kMaxCells));
    Spaces spaces(vision, actions, grid);
    Write(spaces, response.mutable_spaces());
    for (const v1::Position& message : request.positions()) {
      ASSIGN_OR_RETURN(const Position position, ReadPosition(message));
      if (position.grid().width() != grid.width() ||
          position.grid().height() != grid.height()) {
        return absl::InvalidArgumentError("positions must all be of one size");
      }
      spaces.AppendObservation(position, *response.mutable_observations());
      spaces.AppendMask(position, *response.mutable_action_masks());
    }
    return absl::OkStatus();
  });
}

}  // namespace snakepit
