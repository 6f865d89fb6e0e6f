// BattleService.TraceBattle, which battle_calls.h declares.

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/play/diagnosis.h"

namespace snakepit {
namespace {

// The first pass over a replay, which the pool makes. The stream reads the rest
// only once `is_done` is set.
struct BattleCheck {
  battle::Diagnosis diagnosis;
  std::vector<uint32_t> claimed_places;
  absl::Status status = absl::OkStatus();
  std::atomic<bool> is_done = false;
};

class TraceBattleSource final : public Source<v1::TraceBattleResponse> {
 public:
  TraceBattleSource(battle::Replayer replayer,
                    std::shared_ptr<const BattleCheck> check, Lease memory)
      : replayer_(std::move(replayer)),
        check_(std::move(check)),
        memory_(std::move(memory)) {}

  absl::StatusOr<Pulled> Pull(v1::TraceBattleResponse& response) override {
    if (!check_->is_done) return Pulled::kNothingYet;
    RETURN_IF_ERROR(InField("replay", check_->status));
    if (has_ended_) return Pulled::kEnd;
    for (size_t bytes = 0; bytes < kPieceBytes && !has_ended_;) {
      v1::BattlePosition* const position = response.add_positions();
      Write(replayer_.game().position(), position);
      bytes += position->ByteSizeLong();
      has_ended_ = !replayer_.has_turn();
      if (!has_ended_) replayer_.PlayTurn();
    }
    if (has_ended_) WriteEndings(response);
    return Pulled::kMessage;
  }

 private:
  // About a millisecond of work.
  static constexpr size_t kPieceBytes = size_t{1} << 16;

  void WriteEndings(v1::TraceBattleResponse& response) const {
    for (const battle::Ending& ending : check_->diagnosis.endings()) {
      v1::SeatEnding* const message = response.add_endings();
      message->set_place(ending.place);
      message->set_cause(ToProto(ending.cause));
      message->set_turn(ending.turn);
      message->set_explanation(ending.explanation);
      if (ending.last_free_turn.has_value())
        message->set_last_free_turn(*ending.last_free_turn);
    }
  }

  battle::Replayer replayer_;
  const std::shared_ptr<const BattleCheck> check_;
  const Lease memory_;
  bool has_ended_ = false;
};

}  // namespace

SourceOr<v1::TraceBattleResponse> TraceBattle(
    const CallContext& call, const v1::TraceBattleRequest& request,
    const Waker& waker) {
  // Each pass has its own copy of the moves, and a response takes the rest.
  Lease memory = call.LeaseMemory();
  RETURN_IF_ERROR(memory.Resize(2 * request.ByteSizeLong() + kMebibyte));
  absl::StatusOr<battle::Replayer> replayer =
      ReadBattleReplay(request.replay());
  RETURN_IF_ERROR(InField("replay", replayer.status()));

  const std::shared_ptr<BattleCheck> check(
      new BattleCheck{battle::Diagnosis(*replayer), {}});
  for (const v1::BattleReplaySeat& seat : request.replay().seats())
    check->claimed_places.push_back(seat.place());
  call.pool.Post(check.get(), [weak = std::weak_ptr(check),
                               waker](const WorkerPool::TimeSlice& slice) {
    const std::shared_ptr<BattleCheck> wanted = weak.lock();
    if (wanted == nullptr) return WorkerPool::Next::kDone;
    if (!wanted->diagnosis.Advance([&] { return slice.TimeIsUp(); }))
      return WorkerPool::Next::kAnotherSlice;
    wanted->status =
        wanted->diagnosis.replayer().CheckPlaces(wanted->claimed_places);
    wanted->is_done = true;
    waker();
    return WorkerPool::Next::kDone;
  });
  return std::make_unique<TraceBattleSource>(*std::move(replayer), check,
                                             std::move(memory));
}

}  // namespace snakepit
