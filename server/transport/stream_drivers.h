// Runs the Source and the Sink of api/call.h.

#ifndef SNAKEPIT_SERVER_TRANSPORT_STREAM_DRIVERS_H_
#define SNAKEPIT_SERVER_TRANSPORT_STREAM_DRIVERS_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "google/protobuf/arena.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/transport/driver.h"

namespace snakepit {

// Writes what a Source yields, one message in flight at a time. It keeps the
// request to the end, which also counts what the source has copied from it.
template <typename Request, typename Response>
class SourceDriver final : public Driver {
 public:
  using Opener = SourceOr<Response> (*)(const CallContext&, const Request&,
                                        const Waker&);

  explicit SourceDriver(Opener open)
      : Driver(Request::default_instance()), open_(open) {}

  void OnRead(std::optional<std::string> bytes) override {
    Receive(std::move(bytes));
    if (!request_->is_large()) {
      Open([] { return false; });
      return;
    }
    Post(call().pool, [this](const WorkerPool::TimeSlice& slice) {
      return Open([&] { return slice.TimeIsUp(); });
    });
  }

  void OnWritten(bool ok) override {
    {
      const MutexLock lock(mutex_);
      response_memory_.Force(0);
      is_busy_ = false;
      is_cancelled_ |= !ok;
    }
    Pump();
  }

  void OnCancel() override {
    {
      const MutexLock lock(mutex_);
      is_cancelled_ = true;
    }
    Pump();
  }

 private:
  void Drop() override { source_.reset(); }

  WorkerPool::Next Open(ShouldPause should_pause) {
    const absl::StatusOr<Progress> parsed = request_->Parse(should_pause);
    if (parsed.ok() && *parsed == Progress::kPaused)
      return WorkerPool::Next::kAnotherSlice;
    SourceOr<Response> source =
        parsed.ok()
            ? open_(call(), request<Request>(), IfAlive([this] { Pump(); }))
            : SourceOr<Response>(parsed.status());
    if (source.ok()) {
      source_ = *std::move(source);
      OnWritten(true);
    } else {
      wire_->Finish(Record(source.status()));
    }
    return WorkerPool::Next::kDone;
  }

  // Writes the source's next message or ends the call, unless already busy.
  void Pump() {
    MutexLock lock(mutex_);
    if (is_busy_) return;
    const absl::StatusOr<Pulled> pulled =
        is_cancelled_ ? absl::CancelledError() : Pull();
    if (pulled.ok() && *pulled == Pulled::kNothingYet) return;
    is_busy_ = true;
    lock.unlock();
    if (pulled.ok() && *pulled == Pulled::kMessage) {
      wire_->Write();
    } else {
      wire_->Finish(Record(pulled.status()));
    }
  }

  // Only the bytes of a response are kept while it waits for the client.
  absl::StatusOr<Pulled> Pull() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    google::protobuf::Arena arena;
    auto& response = *google::protobuf::Arena::CreateMessage<Response>(&arena);
    ASSIGN_OR_RETURN(const Pulled pulled, source_->Pull(response));
    if (pulled != Pulled::kMessage) return pulled;
    RETURN_IF_ERROR(Hold(response, source_->has_room_for_responses()
                                       ? IfTooLarge::kSendAnyway
                                       : IfTooLarge::kRefuse));
    return pulled;
  }

  const Opener open_;
  std::unique_ptr<Source<Response>> source_;
  Mutex mutex_;
  // Starting, writing or finished.
  bool is_busy_ ABSL_GUARDED_BY(mutex_) = true;
  bool is_cancelled_ ABSL_GUARDED_BY(mutex_) = false;
};

// Feeds a Sink, and reads the next message only when it has taken the last.
template <typename Request, typename Response>
class SinkDriver final : public Driver {
 public:
  using Opener =
      std::unique_ptr<Sink<Request, Response>> (*)(const CallContext&);

  explicit SinkDriver(Opener open)
      : Driver(Request::default_instance()), open_(open) {}

  void OnRead(std::optional<std::string> bytes) override {
    if (bytes.has_value()) Receive(std::move(bytes));
    Post(call().pool, [this](const auto& slice) { return RunSlice(slice); });
  }

 private:
  void Begin() override {
    sink_ = open_(call());
    wire_->Read();
  }

  WorkerPool::Next RunSlice(const WorkerPool::TimeSlice& slice) {
    const auto should_pause = [&] { return slice.TimeIsUp(); };
    const bool has_message = request_.has_value();
    absl::StatusOr<Progress> progress = absl::CancelledError();
    if (wire_->interruption().ok())
      progress = has_message ? Take(should_pause) : End(should_pause);
    if (progress.ok() && *progress == Progress::kPaused)
      return WorkerPool::Next::kAnotherSlice;
    request_.reset();
    is_pushed_ = false;
    if (has_message && progress.ok()) {
      wire_->Read();
    } else {
      // A client that does not read the response then holds only its bytes.
      sink_.reset();
      response_ = Response();
      wire_->Finish(Record(progress.status()));
    }
    return WorkerPool::Next::kDone;
  }

  absl::StatusOr<Progress> Take(ShouldPause should_pause) {
    if (!is_pushed_) {
      ASSIGN_OR_RETURN(const Progress parsed, request_->Parse(should_pause));
      if (parsed == Progress::kPaused) return parsed;
      is_pushed_ = true;
      RETURN_IF_ERROR(sink_->Push(request<Request>()));
    }
    return sink_->Digest(request<Request>(), should_pause);
  }

  absl::StatusOr<Progress> End(ShouldPause should_pause) {
    ASSIGN_OR_RETURN(const Progress progress,
                     sink_->End(response_, should_pause));
    if (progress == Progress::kPaused) return progress;
    RETURN_IF_ERROR(Hold(response_, IfTooLarge::kSendAnyway));
    return progress;
  }

  const Opener open_;
  std::unique_ptr<Sink<Request, Response>> sink_;
  bool is_pushed_ = false;  // Whether the sink has been given request_.
  Response response_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRANSPORT_STREAM_DRIVERS_H_
