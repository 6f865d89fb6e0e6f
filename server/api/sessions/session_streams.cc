#include "server/api/sessions/session_streams.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <string>
#include <utility>

#include "server/api/convert/game.h"
#include "server/api/sessions/session_calls.h"
#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {
namespace {

// Further behind than this, a snapshot is the smaller message.
constexpr uint64_t kMaxDeltaSteps = uint64_t{1} << 17;

// The session is locked while so many are spelled out.
constexpr uint64_t kReplayChunkSteps = uint64_t{1} << 17;

// Compares the state that it last sent with the latest, so a slow watcher costs
// no queue.
class WatchSource final : public Source<v1::WatchSessionResponse> {
 public:
  WatchSource(CallContext call, std::string given_id,
              std::shared_ptr<Session> session, const Waker& waker,
              Lease memory)
      : call_(std::move(call)),
        given_id_(std::move(given_id)),
        session_(std::move(session)),
        memory_(std::move(memory)),
        waker_(std::make_shared<Waker>([is_woken = is_woken_, waker] {
          *is_woken = true;
          waker();
        })) {
    session_->Watch(waker_);
  }

  absl::StatusOr<Pulled> Pull(v1::WatchSessionResponse& response) override {
    const bool is_woken = is_woken_->exchange(false);
    std::shared_ptr<const Game> latest = session_->game();
    if (latest == sent_) {
      if (latest->is_over()) return Pulled::kEnd;
      RETURN_IF_ERROR(session_->CheckOpen());
      RETURN_IF_ERROR(call_.CheckNotDraining());
      return Pulled::kNothingYet;
    }
    // A wake is on its way. Waiting for it lets the session set the pace, where
    // each finished write would else start the next.
    if (!is_woken) return Pulled::kNothingYet;
    if (sent_ == nullptr ||
        latest->score().steps - sent_->score().steps > kMaxDeltaSteps) {
      WriteSession(*session_, *latest, response.mutable_snapshot());
      response.mutable_snapshot()->set_id(given_id_);
    } else {
      const uint64_t first = sent_->steps_moved();
      const uint64_t count = latest->steps_moved() - first;
      WriteDelta(sent_->position().apples(),
                 {session_->Moves(kPlayer, first, count),
                  session_->Moves(kRival, first, count)},
                 *latest, response.mutable_delta());
    }
    sent_ = std::move(latest);
    return Pulled::kMessage;
  }

  bool has_room_for_responses() const override { return false; }

 private:
  const CallContext call_;
  // Whoever came with the watch id must not learn the real one.
  const std::string given_id_;
  const std::shared_ptr<Session> session_;
  const Lease memory_;  // Of `sent_`, which the session may have left behind.
  // Shared with the waker, which may outlive this.
  const std::shared_ptr<std::atomic<bool>> is_woken_ =
      std::make_shared<std::atomic<bool>>(true);
  const std::shared_ptr<const Waker> waker_;
  std::shared_ptr<const Game> sent_;
};

// Sends the game as it stood when the call began.
class ReplaySource final : public Source<v1::GetReplayResponse> {
 public:
  ReplaySource(std::shared_ptr<Session> session,
               std::shared_ptr<const Game> game, uint64_t seed, Lease memory)
      : session_(std::move(session)),
        game_(std::move(game)),
        seed_(seed),
        memory_(std::move(memory)) {}

  absl::StatusOr<Pulled> Pull(v1::GetReplayResponse& response) override {
    if (!std::exchange(header_sent_, true)) {
      WriteReplayHeader(session_->setup(), seed_, game_->position(),
                        game_->score(), response.mutable_header());
      return Pulled::kMessage;
    }
    const uint64_t count =
        std::min(game_->score().steps - steps_sent_, kReplayChunkSteps);
    if (count == 0) return Pulled::kEnd;
    response.mutable_chunk()->set_moves(
        session_->Moves(kPlayer, steps_sent_, count));
    response.mutable_chunk()->set_rival_moves(
        session_->Moves(kRival, steps_sent_, count));
    steps_sent_ += count;
    return Pulled::kMessage;
  }

  bool has_room_for_responses() const override { return false; }

 private:
  const std::shared_ptr<Session> session_;
  const std::shared_ptr<const Game> game_;
  const uint64_t seed_;
  const Lease memory_;  // Of `game_`.
  bool header_sent_ = false;
  uint64_t steps_sent_ = 0;
};

}  // namespace

SourceOr<v1::WatchSessionResponse> WatchSession(
    const CallContext& call, const v1::WatchSessionRequest& request,
    const Waker& waker) {
  ASSIGN_OR_RETURN(auto session,
                   call.sessions.FindToRead(call.owner, request.session_id()));
  Lease memory = call.LeaseMemory();
  RETURN_IF_ERROR(memory.Resize(GameBytes(session->setup().rules)));
  return std::make_unique<WatchSource>(
      call, request.session_id(), std::move(session), waker, std::move(memory));
}

SourceOr<v1::GetReplayResponse> GetReplay(const CallContext& call,
                                          const v1::GetReplayRequest& request,
                                          const Waker& /*waker*/) {
  ASSIGN_OR_RETURN(auto session,
                   call.sessions.FindToRead(call.owner, request.session_id()));
  std::shared_ptr<const Game> game = session->game();
  const std::optional<uint64_t> seed = session->VisibleSeed(*game);
  if (!seed.has_value()) {
    return absl::FailedPreconditionError(
        "a replay holds the seed, which is hidden until this game ends");
  }
  Lease memory = call.LeaseMemory();
  RETURN_IF_ERROR(memory.Resize(GameBytes(session->setup().rules)));
  return std::make_unique<ReplaySource>(std::move(session), std::move(game),
                                        *seed, std::move(memory));
}

}  // namespace snakepit
