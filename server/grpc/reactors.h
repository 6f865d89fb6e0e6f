// Runs the Work, Source and Sink of api/call.h on gRPC's callback API, whose
// objects for one call are named reactors. Nothing here blocks.

#ifndef SNAKEPIT_SERVER_GRPC_REACTORS_H_
#define SNAKEPIT_SERVER_GRPC_REACTORS_H_

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "grpcpp/server_context.h"
#include "grpcpp/support/server_callback.h"
#include "server/api/call.h"
#include "server/api/convert/errors.h"
#include "server/api/gate.h"
#include "server/api/message_size.h"
#include "server/base/status_macros.h"

namespace snakepit {

// Records how a call ends, and returns that as a gRPC status. Both libraries
// use the canonical codes. gRPC sends the details as grpc-status-details-bin.
inline grpc::Status Close(Ticket& ticket, const absl::Status& status) {
  ticket.set_result(status);
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message()), SerializeErrorDetails(status)};
}

// Finishes a unary call: at once if there is no work, else from the pool.
inline grpc::ServerUnaryReactor* FinishUnary(
    grpc::CallbackServerContext* context, std::shared_ptr<Ticket> ticket,
    absl::StatusOr<Work> work) {
  grpc::ServerUnaryReactor* const reactor = context->DefaultReactor();
  // Lets go of all that the call holds before the client can send its next.
  const auto finish = [reactor](std::shared_ptr<Ticket>& held,
                                const absl::Status& status) {
    const grpc::Status result = Close(*held, status);
    held.reset();
    reactor->Finish(result);
  };
  if (!work.ok() || *work == nullptr) {
    finish(ticket, work.status());
    return reactor;
  }
  WorkerPool::Share& pool = ticket->context().pool;
  pool.Post(context, [context, finish, ticket = std::move(ticket),
                      work = *std::move(work)](
                         const WorkerPool::TimeSlice& slice) mutable {
    absl::StatusOr<Progress> progress = absl::CancelledError();
    if (!context->IsCancelled()) {
      // It pauses even if no other task is waiting, so that it can publish its
      // state and a cancelled call is noticed.
      progress = work([&slice] { return slice.TimeIsUp(); });
    }
    if (progress.ok() && *progress == Progress::kPaused)
      return WorkerPool::Next::kAnotherSlice;
    work = nullptr;
    finish(ticket, progress.status());
    return WorkerPool::Next::kDone;
  });
  return reactor;
}

// Writes what a Source yields, one message in flight at a time.
template <typename Response>
class SourceReactor final : public grpc::ServerWriteReactor<Response> {
 public:
  template <typename Open>
  static SourceReactor* Start(std::unique_ptr<Ticket> ticket, Open open) {
    auto reactor = std::make_shared<SourceReactor>();
    reactor->self_ = reactor;
    reactor->ticket_ = std::move(ticket);
    const Waker waker = [weak = std::weak_ptr(reactor)] {
      if (const auto alive = weak.lock()) alive->Pump();
    };
    SourceOr<Response> source = open(*reactor->ticket_, waker);
    if (source.ok()) {
      reactor->source_ = *std::move(source);
      reactor->OnWriteDone(true);
    } else {
      reactor->Finish(Close(*reactor->ticket_, source.status()));
    }
    return reactor.get();
  }

  void OnWriteDone(bool ok) override {
    {
      const std::lock_guard lock(mutex_);
      is_busy_ = false;
      is_cancelled_ |= !ok;
    }
    Pump();
  }

  void OnCancel() override {
    {
      const std::lock_guard lock(mutex_);
      is_cancelled_ = true;
    }
    Pump();
  }

  void OnDone() override {
    source_.reset();
    ticket_.reset();
    const std::shared_ptr<SourceReactor> last = std::move(self_);
  }

 private:
  // Writes the source's next message or ends the call, unless already busy.
  void Pump() {
    std::unique_lock lock(mutex_);
    if (is_busy_) return;
    response_.Clear();
    const absl::StatusOr<Pulled> pulled =
        is_cancelled_ ? absl::CancelledError() : source_->Pull(response_);
    if (pulled.ok() && *pulled == Pulled::kNothingYet) return;
    is_busy_ = true;
    lock.unlock();
    if (pulled.ok() && *pulled == Pulled::kMessage) {
      this->StartWrite(&response_);
    } else {
      this->Finish(Close(*ticket_, pulled.status()));
    }
  }

  // Wakers hold it weakly, so a late one finds a finished reactor or none.
  std::shared_ptr<SourceReactor> self_;
  std::unique_ptr<Ticket> ticket_;
  std::unique_ptr<Source<Response>> source_;
  std::mutex mutex_;
  bool is_busy_ = true;  // Starting, writing or finished.
  bool is_cancelled_ = false;
  Response response_;
};

// Feeds a Sink, and reads the next message only when it has taken the last.
template <typename Request, typename Response>
class SinkReactor final : public grpc::ServerReadReactor<Request> {
 public:
  SinkReactor(std::unique_ptr<Ticket> ticket,
              grpc::CallbackServerContext* context,
              std::unique_ptr<Sink<Request, Response>> sink, Response* response)
      : ticket_(std::move(ticket)),
        context_(context),
        sink_(std::move(sink)),
        response_(response) {
    ReadOnOrFinish(ticket_->admission());
  }

  void OnReadDone(bool has_message) override {
    ticket_->context().pool.Post(
        this, [this, has_message](const WorkerPool::TimeSlice& slice) {
          if (has_message) {
            const absl::StatusOr<Progress> taken = TakeRequest(slice);
            if (taken.ok() && *taken == Progress::kPaused)
              return WorkerPool::Next::kAnotherSlice;
            is_pushed_ = false;
            ReadOnOrFinish(taken.status());
            return WorkerPool::Next::kDone;
          }
          const absl::StatusOr<Progress> progress =
              context_->IsCancelled()
                  ? absl::CancelledError()
                  : sink_->End(*response_, [&] { return slice.TimeIsUp(); });
          if (progress.ok() && *progress == Progress::kPaused)
            return WorkerPool::Next::kAnotherSlice;
          this->Finish(Close(*ticket_, progress.status()));
          return WorkerPool::Next::kDone;
        });
  }

  void OnDone() override { delete this; }

 private:
  absl::StatusOr<Progress> TakeRequest(const WorkerPool::TimeSlice& slice) {
    if (!std::exchange(is_pushed_, true)) {
      RETURN_IF_ERROR(CheckMessageSize(request_, ticket_->context().limits));
      RETURN_IF_ERROR(sink_->Push(request_));
    } else if (context_->IsCancelled()) {
      return absl::CancelledError();
    }
    return sink_->Digest(request_, [&] { return slice.TimeIsUp(); });
  }

  void ReadOnOrFinish(const absl::Status& status) {
    if (status.ok()) {
      this->StartRead(&request_);
    } else {
      this->Finish(Close(*ticket_, status));
    }
  }

  std::unique_ptr<Ticket> ticket_;
  grpc::CallbackServerContext* context_;
  std::unique_ptr<Sink<Request, Response>> sink_;
  Response* response_;
  Request request_;
  bool is_pushed_ = false;  // Whether the sink has been given request_.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_REACTORS_H_
