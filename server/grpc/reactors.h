// Runs the Source and Sink of api/call.h on gRPC's callback API, whose
// objects for one call are named reactors. Nothing here blocks.

#ifndef SNAKEPIT_SERVER_GRPC_REACTORS_H_
#define SNAKEPIT_SERVER_GRPC_REACTORS_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "grpcpp/server_context.h"
#include "grpcpp/support/server_callback.h"
#include "server/api/call.h"
#include "server/api/convert/errors.h"
#include "server/api/gate.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/grpc/messages.h"

namespace snakepit {

// Records how a call ends, and returns that as a gRPC status. Both libraries
// use the canonical codes. gRPC sends the details as grpc-status-details-bin.
inline grpc::Status Close(Ticket& ticket, const absl::Status& status) {
  ticket.set_result(status);
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message()), SerializeErrorDetails(status)};
}

// Writes what a Source yields, one message in flight at a time.
template <typename Request, typename Response>
class SourceReactor final : public grpc::ServerWriteReactor<grpc::ByteBuffer> {
 public:
  using Opener = SourceOr<Response> (*)(const CallContext&, const Request&,
                                        const Waker&);

  static SourceReactor* Start(std::unique_ptr<Ticket> ticket,
                              grpc::ByteBuffer& request, Opener open) {
    auto reactor = std::make_shared<SourceReactor>();
    reactor->self_ = reactor;
    reactor->ticket_ = std::move(ticket);
    const Ticket& admitted = *reactor->ticket_;
    if (!admitted.admission().ok()) {
      reactor->Finish(Close(*reactor->ticket_, admitted.admission()));
      return reactor.get();
    }
    reactor->request_.Receive(admitted.context(), request);
    if (!reactor->request_.is_large()) {
      reactor->Open(open, [] { return false; });
      return reactor.get();
    }
    admitted.context().pool.Post(
        reactor.get(), [reactor, open](const WorkerPool::TimeSlice& slice) {
          return reactor->Open(open, [&] { return slice.TimeIsUp(); });
        });
    return reactor.get();
  }

  void OnWriteDone(bool ok) override {
    {
      const MutexLock lock(mutex_);
      response_.Drop(response_bytes_);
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

  void OnDone() override {
    source_.reset();
    request_.Drop();
    ticket_.reset();
    const std::shared_ptr<SourceReactor> last = std::move(self_);
  }

 private:
  WorkerPool::Next Open(Opener open, ShouldPause should_pause) {
    const absl::StatusOr<Progress> parsed = request_.Parse(should_pause);
    if (parsed.ok() && *parsed == Progress::kPaused)
      return WorkerPool::Next::kAnotherSlice;
    const Waker waker = [weak = std::weak_ptr(self_)] {
      if (const auto alive = weak.lock()) alive->Pump();
    };
    SourceOr<Response> source =
        parsed.ok() ? open(ticket_->context(), request_.get(), waker)
                    : SourceOr<Response>(parsed.status());
    if (source.ok()) {
      source_ = *std::move(source);
      OnWriteDone(true);
    } else {
      Finish(Close(*ticket_, source.status()));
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
      StartWrite(&response_bytes_);
    } else {
      Finish(Close(*ticket_, pulled.status()));
    }
  }

  // Only the bytes of a response are kept while it waits for the client.
  absl::StatusOr<Pulled> Pull() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    google::protobuf::Arena arena;
    auto& response = *google::protobuf::Arena::CreateMessage<Response>(&arena);
    ASSIGN_OR_RETURN(const Pulled pulled, source_->Pull(response));
    if (pulled != Pulled::kMessage) return pulled;
    RETURN_IF_ERROR(
        response_.Hold(ticket_->context(), response,
                       source_->has_room_for_responses()
                           ? OutgoingMessage::IfTooLarge::kSendAnyway
                           : OutgoingMessage::IfTooLarge::kRefuse,
                       response_bytes_));
    return pulled;
  }

  // Wakers hold it weakly, so a late one finds a finished reactor or none.
  std::shared_ptr<SourceReactor> self_;
  std::unique_ptr<Ticket> ticket_;
  // Kept to the end, which also counts what the source has copied from it.
  IncomingMessage<Request> request_;
  std::unique_ptr<Source<Response>> source_;
  Mutex mutex_;
  bool is_busy_ ABSL_GUARDED_BY(mutex_) =
      true;  // Starting, writing or finished.
  bool is_cancelled_ ABSL_GUARDED_BY(mutex_) = false;
  OutgoingMessage response_ ABSL_GUARDED_BY(mutex_);
  grpc::ByteBuffer response_bytes_;
};

// Feeds a Sink, and reads the next message only when it has taken the last.
template <typename Request, typename Response>
class SinkReactor final : public grpc::ServerReadReactor<grpc::ByteBuffer> {
 public:
  SinkReactor(std::unique_ptr<Ticket> ticket,
              grpc::CallbackServerContext* context,
              std::unique_ptr<Sink<Request, Response>> sink,
              grpc::ByteBuffer& response_bytes)
      : ticket_(std::move(ticket)),
        context_(context),
        sink_(std::move(sink)),
        response_bytes_(response_bytes) {
    ReadOnOrFinish(ticket_->admission());
  }

  void OnReadDone(bool has_message) override {
    if (has_message) request_.Receive(ticket_->context(), request_bytes_);
    ticket_->context().pool.Post(
        this, [this, has_message](const WorkerPool::TimeSlice& slice) {
          const auto should_pause = [&] { return slice.TimeIsUp(); };
          absl::StatusOr<Progress> progress = absl::CancelledError();
          if (!context_->IsCancelled())
            progress = has_message ? Take(should_pause) : End(should_pause);
          if (progress.ok() && *progress == Progress::kPaused)
            return WorkerPool::Next::kAnotherSlice;
          request_.Drop();
          is_pushed_ = false;
          if (has_message) {
            ReadOnOrFinish(progress.status());
          } else {
            Conclude(progress.status());
          }
          return WorkerPool::Next::kDone;
        });
  }

  void OnDone() override { delete this; }

 private:
  absl::StatusOr<Progress> Take(ShouldPause should_pause) {
    if (!is_pushed_) {
      ASSIGN_OR_RETURN(const Progress parsed, request_.Parse(should_pause));
      if (parsed == Progress::kPaused) return parsed;
      is_pushed_ = true;
      RETURN_IF_ERROR(sink_->Push(request_.get()));
    }
    return sink_->Digest(request_.get(), should_pause);
  }

  absl::StatusOr<Progress> End(ShouldPause should_pause) {
    ASSIGN_OR_RETURN(const Progress progress,
                     sink_->End(response_, should_pause));
    if (progress == Progress::kPaused) return progress;
    RETURN_IF_ERROR(outgoing_.Hold(ticket_->context(), response_,
                                   OutgoingMessage::IfTooLarge::kSendAnyway,
                                   response_bytes_));
    return progress;
  }

  void ReadOnOrFinish(const absl::Status& status) {
    if (status.ok()) {
      StartRead(&request_bytes_);
    } else {
      Conclude(status);
    }
  }

  // A client that does not read the response then holds only its bytes.
  void Conclude(const absl::Status& status) {
    sink_.reset();
    response_ = Response();
    Finish(Close(*ticket_, status));
  }

  std::unique_ptr<Ticket> ticket_;
  grpc::CallbackServerContext* context_;
  std::unique_ptr<Sink<Request, Response>> sink_;
  grpc::ByteBuffer request_bytes_;
  IncomingMessage<Request> request_;
  bool is_pushed_ = false;  // Whether the sink has been given request_.
  Response response_;
  OutgoingMessage outgoing_;
  grpc::ByteBuffer& response_bytes_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_REACTORS_H_
