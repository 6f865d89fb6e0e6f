// BattleService.TraceBattle, which battle_calls.h declares.

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/convert/enums.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/play/diagnosis.h"
#include "snakepit/battle_formats.h"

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
  TraceBattleSource(battle::Replayer replayer, v1::BattleRules rules,
                    std::shared_ptr<const BattleCheck> check, Lease memory)
      : replayer_(std::move(replayer)),
        rules_(std::move(rules)),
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
      if (review() != nullptr) KeepTests(*position);
      has_ended_ = !replayer_.has_turn();
      if (!has_ended_) replayer_.PlayTurn();
    }
    if (has_ended_) WriteEndings(response);
    return Pulled::kMessage;
  }

 private:
  // About a millisecond of work.
  static constexpr size_t kPieceBytes = size_t{1} << 16;

  const battle::Review* review() const { return check_->diagnosis.review(); }

  void KeepTests(const v1::BattlePosition& position) {
    for (int seat = 0; seat < position.snakes_size(); ++seat) {
      const std::optional<Mistake>& loss = review()->loss(seat);
      if (!loss.has_value() || !loss->is_proven ||
          loss->turn != position.turn())
        continue;
      std::vector<v1::Direction> good;
      for (const Direction move : loss->better) good.push_back(ToProto(move));
      tests_[seat] = client::TestJson(
          {rules_, position, static_cast<uint32_t>(seat)}, good);
    }
  }

  void WriteReview(int seat, v1::SeatEnding* message) const {
    if (const std::optional<Mistake>& loss = review()->loss(seat)) {
      Write(*loss, "On turn", message->mutable_loss());
      message->mutable_loss()->set_test(tests_[seat]);
    }
    for (const Mistake& slip : review()->Slips(seat))
      Write(slip, "On turn", message->add_slips());
    const std::vector<int8_t>& values = review()->values(seat);
    message->mutable_values()->Add(values.begin(), values.end());
    for (const std::string& line : review()->expected_lines(seat))
      message->add_expected_lines(line);
  }

  void WriteEndings(v1::TraceBattleResponse& response) const {
    for (const battle::Ending& ending : check_->diagnosis.endings()) {
      v1::SeatEnding* const message = response.add_endings();
      message->set_place(ending.place);
      message->set_cause(ToProto(ending.cause));
      message->set_turn(ending.turn);
      message->set_explanation(ending.explanation);
      if (ending.last_free_turn.has_value())
        message->set_last_free_turn(*ending.last_free_turn);
      if (review() != nullptr)
        WriteReview(response.endings_size() - 1, message);
    }
  }

  battle::Replayer replayer_;
  const v1::BattleRules rules_;
  std::array<std::string, battle::kMaxSeats> tests_;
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
  const uint64_t bytes = request.ByteSizeLong();
  RETURN_IF_ERROR(memory.Resize(
      2 * bytes + kMebibyte +
      (request.review() ? battle::Review::kBytes + 8 * bytes : 0)));
  absl::StatusOr<battle::Replayer> replayer =
      ReadBattleReplay(request.replay());
  RETURN_IF_ERROR(InField("replay", replayer.status()));

  std::unique_ptr<battle::Review> review;
  v1::BattleRules rules;
  if (request.review()) {
    uint64_t moves = 0;
    for (const auto& seat : request.replay().seats())
      moves += seat.moves().size();
    review =
        std::make_unique<battle::Review>(replayer->game().position(), moves);
    Write(*ReadBattleRules(request.replay().rules(),
                           request.replay().seats_size()),
          &rules);
  }
  const std::shared_ptr<BattleCheck> check(
      new BattleCheck{battle::Diagnosis(*replayer, std::move(review)), {}});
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
  return std::make_unique<TraceBattleSource>(
      *std::move(replayer), std::move(rules), check, std::move(memory));
}

}  // namespace snakepit
