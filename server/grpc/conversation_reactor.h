// Runs a Conversation on gRPC's callback API.

#ifndef SNAKEPIT_SERVER_GRPC_CONVERSATION_REACTOR_H_
#define SNAKEPIT_SERVER_GRPC_CONVERSATION_REACTOR_H_

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "grpcpp/alarm.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/grpc/reactors.h"

namespace snakepit {

// gRPC's threads only note what has happened. One task on the pool at a time
// acts on it, so the conversation needs no lock.
template <typename Request, typename Response>
class ConversationReactor final
    : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  static ConversationReactor* Start(
      std::unique_ptr<Ticket> ticket,
      std::unique_ptr<Conversation<Request, Response>> conversation) {
    WorkerPool::Share* const queue = conversation->queue();
    auto reactor = std::make_shared<ConversationReactor>(
        queue != nullptr ? *queue : ticket->context().pool);
    reactor->self_ = reactor;
    reactor->ticket_ = std::move(ticket);
    reactor->conversation_ = std::move(conversation);
    if (reactor->ticket_->admission().ok()) {
      reactor->conversation_->SetWaker([weak = std::weak_ptr(reactor)] {
        if (const auto alive = weak.lock()) alive->Wake();
      });
      reactor->StartRead(&reactor->request_bytes_);
    } else {
      MutexLock lock(reactor->mutex_);
      reactor->has_task_ = true;
      lock.unlock();
      reactor->Finish(Close(*reactor->ticket_, reactor->ticket_->admission()));
    }
    return reactor.get();
  }

  explicit ConversationReactor(WorkerPool::Share& pool) : pool_(pool) {}

  void OnReadDone(bool ok) override {
    if (ok) request_.Receive(ticket_->context(), request_bytes_);
    const MutexLock lock(mutex_);
    input_ = ok ? Input::kMessage : Input::kEnd;
    PostTask();
  }
  void OnWriteDone(bool ok) override {
    outgoing_.Drop(response_bytes_);
    const MutexLock lock(mutex_);
    is_writing_ = false;
    is_cancelled_ |= !ok;
    PostTask();
  }
  void OnCancel() override {
    const MutexLock lock(mutex_);
    is_cancelled_ = true;
    PostTask();
  }
  void OnDone() override {
    conversation_.reset();
    request_.Drop();
    ticket_.reset();
    alarm_.reset();
    const std::shared_ptr<ConversationReactor> last = std::move(self_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  enum class Input : uint8_t { kNone, kMessage, kEnd };

  void Wake() {
    const MutexLock lock(mutex_);
    is_woken_ = true;
    PostTask();
  }

  // Has a task act on what has changed, unless one will anyway.
  void PostTask() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (is_writing_ || std::exchange(has_task_, true)) return;
    pool_.Post(this, [self = self_](const WorkerPool::TimeSlice& slice) {
      return self->Act(slice);
    });
  }

  // Input is heard only when there is nothing left to say, so a client that
  // does not read cannot pile up work.
  WorkerPool::Next Act(const WorkerPool::TimeSlice& slice) {
    MutexLock lock(mutex_);
    absl::Status status;
    while (status.ok()) {
      if (is_writing_ || (!is_cancelled_ && is_silent_ && !is_woken_ &&
                          input_ == Input::kNone && !has_rung_)) {
        if (!is_writing_) SetAlarm();
        has_task_ = false;
        return WorkerPool::Next::kDone;
      }
      if (is_cancelled_) {
        status = absl::CancelledError();
        break;
      }
      if (slice.TimeIsUp()) return WorkerPool::Next::kAnotherSlice;
      const Input input =
          is_silent_ ? std::exchange(input_, Input::kNone) : Input::kNone;
      is_woken_ = false;
      // If a request is waiting, the wait may have been the server's own.
      const bool has_waited = std::exchange(has_rung_, false) && is_silent_ &&
                              input == Input::kNone;
      lock.unlock();
      if (has_waited) conversation_->NoteWait(Clock::now() - alarm_set_);
      const absl::StatusOr<Reply> reply = HearAndSpeak(input, slice);
      if (reply.ok() && *reply == Reply::kPaused)
        return WorkerPool::Next::kAnotherSlice;
      lock.lock();
      status = reply.status();
      if (!reply.ok() || *reply == Reply::kEnd) break;
      if (*reply == Reply::kMessage) {
        is_writing_ = true;
        lock.unlock();
        this->StartWrite(&response_bytes_);
        lock.lock();
      }
    }
    // `has_task_` stays set, so that nothing runs after this.
    lock.unlock();
    this->Finish(Close(*ticket_, status));
    return WorkerPool::Next::kDone;
  }

  absl::StatusOr<Reply> HearAndSpeak(Input input,
                                     const WorkerPool::TimeSlice& slice) {
    const auto should_pause = [&] { return slice.TimeIsUp(); };
    if (input == Input::kMessage || is_parsing_) {
      ASSIGN_OR_RETURN(const Progress parsed, request_.Parse(should_pause));
      is_parsing_ = parsed == Progress::kPaused;
      is_silent_ = false;
      if (is_parsing_) return Reply::kPaused;
      RETURN_IF_ERROR(conversation_->Hear(request_.get()));
      request_.Drop();
      this->StartRead(&request_bytes_);
    } else if (input == Input::kEnd) {
      conversation_->HearEnd();
    }
    response_.Clear();
    ASSIGN_OR_RETURN(const Reply reply,
                     conversation_->Speak(response_, should_pause));
    is_silent_ = reply == Reply::kNothing;
    if (reply != Reply::kMessage) return reply;
    RETURN_IF_ERROR(outgoing_.Hold(ticket_->context(), response_,
                                   OutgoingMessage::IfTooLarge::kSendAnyway,
                                   response_bytes_));
    // Clear would keep its memory, which saves time only for small ones.
    if (response_bytes_.Length() > kUncountedMessageBytes)
      response_ = Response();
    return reply;
  }

  // Has Act run again after a tick, if the client is being timed.
  void SetAlarm() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (!conversation_->is_timed() || std::exchange(is_alarm_set_, true))
      return;
    alarm_set_ = Clock::now();
    alarm_ = std::make_unique<grpc::Alarm>();
    alarm_->Set(std::chrono::system_clock::now() + TurnClock::kTick,
                [weak = std::weak_ptr(self_)](bool rang) {
                  if (const auto self = rang ? weak.lock() : nullptr)
                    self->Ring();
                });
  }

  void Ring() {
    const MutexLock lock(mutex_);
    is_alarm_set_ = false;
    has_rung_ = true;
    PostTask();
  }

  WorkerPool::Share& pool_;
  std::shared_ptr<ConversationReactor> self_;
  std::unique_ptr<Ticket> ticket_;

  // Only the task touches these.
  std::unique_ptr<Conversation<Request, Response>> conversation_;
  std::unique_ptr<grpc::Alarm> alarm_;
  Clock::time_point alarm_set_;
  Response response_;
  bool is_parsing_ = false;
  bool is_silent_ = true;  // The conversation has nothing to send.

  // gRPC's threads touch these only while a read or a write is under way.
  grpc::ByteBuffer request_bytes_;
  IncomingMessage<Request> request_;
  grpc::ByteBuffer response_bytes_;
  OutgoingMessage outgoing_;

  Mutex mutex_;
  Input input_ ABSL_GUARDED_BY(mutex_) = Input::kNone;
  bool is_alarm_set_ ABSL_GUARDED_BY(mutex_) = false;
  bool has_rung_ ABSL_GUARDED_BY(mutex_) = false;
  bool has_task_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_woken_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_cancelled_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_CONVERSATION_REACTOR_H_
