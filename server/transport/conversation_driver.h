// Runs a Conversation.

#ifndef SNAKEPIT_SERVER_TRANSPORT_CONVERSATION_DRIVER_H_
#define SNAKEPIT_SERVER_TRANSPORT_CONVERSATION_DRIVER_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/transport/driver.h"

namespace snakepit {

// The transport's threads only note what has happened. One task on the pool at
// a time acts on it, so the conversation needs no lock.
template <typename Request, typename Response>
class ConversationDriver final : public Driver {
 public:
  using Opener =
      std::unique_ptr<Conversation<Request, Response>> (*)(const CallContext&);

  explicit ConversationDriver(Opener open)
      : Driver(Request::default_instance()), open_(open) {}

  void OnRead(std::optional<std::string> bytes) override {
    const Input input = bytes.has_value() ? Input::kMessage : Input::kEnd;
    if (input == Input::kMessage) Receive(std::move(bytes));
    const MutexLock lock(mutex_);
    input_ = input;
    PostTask();
  }
  void OnWritten(bool ok) override {
    response_memory_.Force(0);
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

 private:
  using Clock = std::chrono::steady_clock;
  enum class Input : uint8_t { kNone, kMessage, kEnd };

  void Begin() override {
    conversation_ = open_(call());
    queue_ = conversation_->queue();
    if (queue_ == nullptr) queue_ = &call().pool;
    conversation_->SetWaker(IfAlive([this] { Wake(); }));
    {
      const MutexLock lock(mutex_);
      has_task_ = false;
    }
    wire_->Read();
  }

  void Drop() override { conversation_.reset(); }

  void Wake() {
    const MutexLock lock(mutex_);
    is_woken_ = true;
    PostTask();
  }

  // Has a task act on what has changed, unless one will anyway.
  void PostTask() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (is_writing_ || std::exchange(has_task_, true)) return;
    Post(*queue_, [this](const auto& slice) { return Act(slice); });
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
        wire_->Write();
        lock.lock();
      }
    }
    // `has_task_` stays set, so that nothing runs after this.
    lock.unlock();
    wire_->Finish(Record(status));
    return WorkerPool::Next::kDone;
  }

  absl::StatusOr<Reply> HearAndSpeak(Input input,
                                     const WorkerPool::TimeSlice& slice) {
    const auto should_pause = [&] { return slice.TimeIsUp(); };
    if (input == Input::kMessage || is_parsing_) {
      ASSIGN_OR_RETURN(const Progress parsed, request_->Parse(should_pause));
      is_parsing_ = parsed == Progress::kPaused;
      is_silent_ = false;
      if (is_parsing_) return Reply::kPaused;
      RETURN_IF_ERROR(conversation_->Hear(request<Request>()));
      request_.reset();
      wire_->Read();
    } else if (input == Input::kEnd) {
      conversation_->HearEnd();
    }
    response_.Clear();
    ASSIGN_OR_RETURN(const Reply reply,
                     conversation_->Speak(response_, should_pause));
    is_silent_ = reply == Reply::kNothing;
    if (reply != Reply::kMessage) return reply;
    RETURN_IF_ERROR(Hold(response_, IfTooLarge::kSendAnyway));
    // Clear would keep its memory, which saves time only for small ones.
    if (std::cmp_greater(response_.GetCachedSize(), kUncountedMessageBytes))
      response_ = Response();
    return reply;
  }

  // Has Act run again after a tick, if the client is being timed.
  void SetAlarm() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (!conversation_->is_timed() || std::exchange(is_alarm_set_, true))
      return;
    alarm_set_ = Clock::now();
    wire_->SetAlarm(TurnClock::kTick, IfAlive([this] { Ring(); }));
  }

  void Ring() {
    const MutexLock lock(mutex_);
    is_alarm_set_ = false;
    has_rung_ = true;
    PostTask();
  }

  const Opener open_;
  WorkerPool::Share* queue_ = nullptr;

  // Only the task touches these.
  std::unique_ptr<Conversation<Request, Response>> conversation_;
  Clock::time_point alarm_set_;
  Response response_;
  bool is_parsing_ = false;
  bool is_silent_ = true;  // The conversation has nothing to send.

  Mutex mutex_;
  Input input_ ABSL_GUARDED_BY(mutex_) = Input::kNone;
  bool is_alarm_set_ ABSL_GUARDED_BY(mutex_) = false;
  bool has_rung_ ABSL_GUARDED_BY(mutex_) = false;
  // Also set before it has begun, so that a refused call never runs.
  bool has_task_ ABSL_GUARDED_BY(mutex_) = true;
  bool is_writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_woken_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_cancelled_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRANSPORT_CONVERSATION_DRIVER_H_
