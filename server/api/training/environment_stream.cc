// TrainingService.VectorEnvironment and Observe, which training_calls.h
// declares.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/convert/game.h"
#include "server/api/convert/training.h"
#include "server/api/training/training_calls.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/env/solo_games.h"

namespace snakepit {
namespace {

constexpr int kMaxSlots = 4096;
constexpr int kMaxWindows = 128;  // Each takes 12 kB.
// The most cells on the boards of all slots together. These keep a frame under
// 4 MiB: board vision takes three bytes a cell, or six if every game ends.
constexpr int kMaxCells = 1 << 19;
constexpr int kMaxCellsInImages = 1 << 18;  // Five bytes a cell, or ten.
constexpr int kMaxCellsWithStates = 1 << 17;

absl::Status CheckSlots(absl::string_view field, uint64_t slots,
                        const Grid& grid, Vision vision, bool has_states) {
  const int max_cells = has_states                 ? kMaxCellsWithStates
                        : vision == Vision::kImage ? kMaxCellsInImages
                                                   : kMaxCells;
  return CheckRange(
      absl::StrCat("on ", grid.width(), "x", grid.height(), ", ", field), slots,
      1,
      std::min(vision == Vision::kWindow ? kMaxWindows : kMaxSlots,
               max_cells / grid.area()));
}

template <typename Number>
std::string RawBytes(const std::vector<Number>& numbers) {
  if (numbers.empty()) return "";
  return {reinterpret_cast<const char*>(numbers.data()),
          numbers.size() * sizeof(Number)};
}

// Writes every field but the states.
void WriteFrame(EnvFrame frame, v1::EnvironmentFrame* message) {
  message->set_observations(std::move(frame.observations));
  message->set_action_masks(std::move(frame.action_masks));
  message->set_rewards(RawBytes(frame.rewards));
  message->set_terminated(RawBytes(frame.terminated));
  message->set_truncated(RawBytes(frame.truncated));
  for (FinishedEpisode& ending : frame.finished)
    ending.outcome = ToProto(static_cast<Outcome>(ending.outcome));
  message->set_finished_scores(RawBytes(frame.finished));
  message->set_finished_observations(std::move(frame.final_observations));
}

class EnvironmentConversation final
    : public Conversation<v1::VectorEnvironmentRequest,
                          v1::VectorEnvironmentResponse> {
 public:
  explicit EnvironmentConversation(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Hear(const v1::VectorEnvironmentRequest& request) override {
    if (request.has_setup() == env_.has_value()) {
      return absl::InvalidArgumentError(
          "setup must be in the first message, and only there");
    }
    next_reply_ = request.has_setup() ? Pending::kSpaces : Pending::kFrame;
    if (request.has_setup()) return HearSetup(request.setup());
    if (request.has_reset()) {
      const auto& seeds = request.reset().seeds();
      return env_->BeginReset(
          {seeds.data(), static_cast<size_t>(seeds.size())});
    }
    if (request.has_step()) {
      const std::string& actions = request.step().actions();
      return env_->BeginStep(
          {reinterpret_cast<const uint8_t*>(actions.data()), actions.size()});
    }
    return absl::InvalidArgumentError("the message has no reset and no step");
  }

  void HearEnd() override { has_ended_ = true; }

  absl::StatusOr<Reply> Speak(v1::VectorEnvironmentResponse& response,
                              ShouldPause should_pause) override {
    if (next_reply_ == Pending::kNone)
      return has_ended_ ? Reply::kEnd : Reply::kNothing;
    if (next_reply_ == Pending::kSpaces) {
      Write(env_->games().spaces(), response.mutable_spaces());
    } else {
      const auto add_state = [&](const Episode& episode) {
        if (include_states_) Write(episode.game(), frame_.add_states());
      };
      ASSIGN_OR_RETURN(const bool is_complete,
                       env_->Advance(should_pause, add_state));
      if (!is_complete) return Reply::kPaused;
      WriteFrame(env_->TakeFrame(), &frame_);
      response.mutable_frame()->Swap(&frame_);
    }
    next_reply_ = Pending::kNone;
    return Reply::kMessage;
  }

 private:
  enum class Pending : uint8_t { kNone, kSpaces, kFrame };

  absl::Status HearSetup(const v1::EnvironmentSetup& message) {
    SoloGames::Options options;
    ASSIGN_OR_RETURN(options.setup, ReadRules(message.rules()));
    ASSIGN_OR_RETURN(options.vision, ReadVision(message.vision()));
    ASSIGN_OR_RETURN(options.actions, ReadActionSet(message.actions()));
    const size_t slots = message.slots();
    options.shaping = message.shaping();
    if (message.has_discount()) options.discount = message.discount();
    options.rewards = ReadRewards(message.rewards());
    include_states_ = message.include_states();
    RETURN_IF_ERROR(CheckSlots(
        include_states_ ? "with include_states, slots" : "slots", slots,
        GridOf(options.setup.rules), options.vision, include_states_));
    RETURN_IF_ERROR(limits_.games_at_once().Check(slots));
    ASSIGN_OR_RETURN(SoloGames games, SoloGames::Create(std::move(options)));
    RETURN_IF_ERROR(memory_.Resize(games.EstimateBytes(slots)));
    env_.emplace(std::move(games),
                 VectorOptions{slots, message.reset_next_step()});
    return absl::OkStatus();
  }

  const Limits& limits_;
  Lease memory_;
  std::optional<VectorEnv<SoloGames>> env_;  // Set by the first request.
  bool include_states_ = false;
  bool has_ended_ = false;
  Pending next_reply_ = Pending::kNone;
  v1::EnvironmentFrame frame_;  // Keeps the states across pauses.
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
                               request.positions_size(), grid, vision,
                               /*has_states=*/false));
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
