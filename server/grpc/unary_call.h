// Runs a unary call on gRPC's callback API: at once if it is quick, and else on
// the pool.

#ifndef SNAKEPIT_SERVER_GRPC_UNARY_CALL_H_
#define SNAKEPIT_SERVER_GRPC_UNARY_CALL_H_

#include <memory>
#include <type_traits>
#include <utility>

#include "grpcpp/support/message_allocator.h"
#include "server/grpc/reactors.h"

namespace snakepit {

// The bytes of a unary call, which gRPC keeps until it has sent the response.
class UnaryBuffers final
    : public grpc::MessageHolder<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  class Allocator final
      : public grpc::MessageAllocator<grpc::ByteBuffer, grpc::ByteBuffer> {
   public:
    UnaryBuffers* AllocateMessages() override { return new UnaryBuffers; }
  };

  UnaryBuffers() {
    set_request(&request_bytes_);
    set_response(&response_bytes_);
  }

  void Release() override { delete this; }

  OutgoingMessage& outgoing() { return outgoing_; }

 private:
  grpc::ByteBuffer request_bytes_;
  grpc::ByteBuffer response_bytes_;
  OutgoingMessage outgoing_;
};

// `Result` is absl::Status for a handler that is always quick, and else Work.
template <typename Request, typename Response, typename Result>
class UnaryCall {
 public:
  using Handler = Result (*)(const CallContext&, const Request&, Response&);

  // The method must have been given a UnaryBuffers::Allocator.
  static grpc::ServerUnaryReactor* Start(std::unique_ptr<Ticket> ticket,
                                         grpc::CallbackServerContext* context,
                                         Handler handler) {
    auto call =
        std::make_shared<UnaryCall>(std::move(ticket), context, handler);
    grpc::ServerUnaryReactor* const reactor = call->reactor_;
    if (!call->TryAtOnce()) {
      call->ticket_->context().pool.Post(
          context, [call](const WorkerPool::TimeSlice& slice) {
            return call->RunSlice(slice);
          });
    }
    return reactor;
  }

  UnaryCall(std::unique_ptr<Ticket> ticket,
            grpc::CallbackServerContext* context, Handler handler)
      : ticket_(std::move(ticket)),
        context_(context),
        reactor_(context->DefaultReactor()),
        buffers_(*static_cast<UnaryBuffers*>(context->GetRpcAllocatorState())),
        handler_(handler) {}

 private:
  static constexpr bool kIsQuick = std::is_same_v<Result, absl::Status>;
  // A call that has created or moved a session must not seem to have failed.
  static constexpr bool kChangesSession =
      !kIsQuick && requires(const Response& response) { response.session(); };

  // Returns whether that has finished the call.
  bool TryAtOnce() {
    absl::Status status = ticket_->admission();
    if (status.ok()) {
      request_.Receive(ticket_->context(), *buffers_.request());
      if (request_.is_large()) return false;
      status = Begin([] { return false; }).status();
      if (status.ok() && work_ != nullptr) return false;
    }
    Finish(std::move(status));
    return true;
  }

  // Parses the request, and then gives it to the handler.
  absl::StatusOr<Progress> Begin(ShouldPause should_pause) {
    ASSIGN_OR_RETURN(const Progress progress, request_.Parse(should_pause));
    if (progress == Progress::kPaused) return progress;
    if constexpr (kIsQuick) {
      RETURN_IF_ERROR(handler_(ticket_->context(), request_.get(), response_));
    } else {
      ASSIGN_OR_RETURN(work_,
                       handler_(ticket_->context(), request_.get(), response_));
    }
    return work_ == nullptr ? Progress::kDone : Progress::kPaused;
  }

  WorkerPool::Next RunSlice(const WorkerPool::TimeSlice& slice) {
    // It pauses even if no other task is waiting, so that it can publish its
    // state and a cancelled call is noticed.
    const auto should_pause = [&slice] { return slice.TimeIsUp(); };
    absl::StatusOr<Progress> progress = absl::CancelledError();
    if (!context_->IsCancelled())
      progress = work_ == nullptr ? Begin(should_pause) : work_(should_pause);
    if (progress.ok() && *progress == Progress::kPaused)
      return WorkerPool::Next::kAnotherSlice;
    Finish(progress.status());
    return WorkerPool::Next::kDone;
  }

  // Lets go of all that the call holds before the client can send its next.
  void Finish(absl::Status status) {
    work_ = nullptr;
    request_.Drop();
    buffers_.request()->Clear();
    if (status.ok()) {
      status = buffers_.outgoing().Hold(
          ticket_->context(), response_,
          kChangesSession ? OutgoingMessage::IfTooLarge::kSendAnyway
                          : OutgoingMessage::IfTooLarge::kRefuse,
          *buffers_.response());
    }
    const grpc::Status result = Close(*ticket_, status);
    ticket_.reset();
    reactor_->Finish(result);
  }

  std::unique_ptr<Ticket> ticket_;
  grpc::CallbackServerContext* const context_;
  grpc::ServerUnaryReactor* const reactor_;
  UnaryBuffers& buffers_;
  const Handler handler_;
  IncomingMessage<Request> request_;
  Response response_;
  Work work_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_UNARY_CALL_H_
