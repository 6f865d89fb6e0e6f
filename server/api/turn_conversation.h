// The one shape of the calls in which a client's bots are asked for moves:
// Play, PlayBattles, SubmitEntry and JoinLadder. The client sends `start` and
// then `answers`, and the server sends `turns`.

#ifndef SNAKEPIT_SERVER_API_TURN_CONVERSATION_H_
#define SNAKEPIT_SERVER_API_TURN_CONVERSATION_H_

#include <chrono>
#include <optional>
#include <utility>

#include "server/api/call.h"
#include "server/base/status_macros.h"

namespace snakepit {

template <typename Request, typename Response>
class TurnConversation : public Conversation<Request, Response> {
 public:
  explicit TurnConversation(CallContext call) : call_(std::move(call)) {}

  void SetWaker(const Waker& waker) final { waker_ = waker; }

  absl::Status Hear(const Request& request) final {
    if (request.has_start() == has_begun_) {
      return absl::InvalidArgumentError(
          "start must be in the first message, and only there");
    }
    if (request.has_start()) {
      RETURN_IF_ERROR(Begin(request));
      has_begun_ = true;
    }
    return TakeAnswers(request);
  }

  void HearEnd() final {
    if (has_begun_) Leave();
  }

  absl::StatusOr<Reply> Speak(Response& response,
                              ShouldPause should_pause) final {
    if (!has_begun_)
      return absl::InvalidArgumentError("the call ended without a start");
    return PlayOn(response, should_pause);
  }

 protected:
  const CallContext& call() const { return call_; }
  const Waker& waker() const { return waker_; }

 private:
  // The other three are called only after this has succeeded.
  virtual absl::Status Begin(const Request& request) = 0;
  virtual absl::Status TakeAnswers(const Request& request) = 0;
  virtual void Leave() = 0;
  virtual absl::StatusOr<Reply> PlayOn(Response& response,
                                       ShouldPause should_pause) = 0;

  const CallContext call_;
  Waker waker_ = [] {};
  bool has_begun_ = false;
};

// One whose games belong to the call, and not to a contest. So it has a clock
// of its own. `Run` is CustomRun or battle::RemoteRun.
template <typename Request, typename Response, typename Run>
class RunConversation : public TurnConversation<Request, Response> {
 public:
  using TurnConversation<Request, Response>::TurnConversation;

  bool is_timed() const final { return move_timeout_.has_value(); }
  void NoteWait(TurnClock::Duration elapsed) final {
    clock_.Advance(elapsed);
    run_->TimeOutOverdue();
  }

 protected:
  // Takes a start's move_timeout_ms.
  void SetMoveTimeout(uint32_t milliseconds) {
    if (milliseconds > 0)
      move_timeout_ = std::chrono::milliseconds(milliseconds);
  }

  TurnClock clock_;
  std::optional<TurnClock::Duration> move_timeout_;
  std::optional<Run> run_;
  Lease memory_ = this->call().LeaseMemory();

 private:
  void Leave() final { run_->Abandon(); }
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_TURN_CONVERSATION_H_
