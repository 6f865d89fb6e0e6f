#include "server/http/call_stream.h"

#include <cassert>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "server/base/errors.h"
#include "server/base/mutex.h"

namespace snakepit {
namespace {

int HttpStatusOf(const absl::Status& status) {
  if (status.ok()) return 200;
  if (absl::IsInvalidArgument(status)) return 400;
  if (absl::IsFailedPrecondition(status)) return 400;
  if (absl::IsPermissionDenied(status)) return 403;
  if (absl::IsNotFound(status)) return 404;
  if (absl::IsResourceExhausted(status)) return 429;
  return absl::IsUnavailable(status) ? 503 : 500;
}

std::string LastLine(const absl::Status& status) {
  if (status.ok()) return "{\"end\":{}}\n";
  const BlamedField blamed = GetBlamedField(status).value_or(BlamedField());
  nlohmann::json line;
  line["error"] = {{"code", absl::StatusCodeToString(status.code())},
                   {"message", std::string(status.message())},
                   {"field", blamed.path}};
  return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         "\n";
}

// The pool may hold it a little longer than its stream does.
class RunningCall : public std::enable_shared_from_this<RunningCall> {
 public:
  explicit RunningCall(std::unique_ptr<Ticket> ticket)
      : pool_(ticket->context().pool), ticket_(std::move(ticket)) {}

  void Start(const PageCall& call, std::string request) {
    chain_.emplace(ticket_->context(), [weak = weak_from_this()] {
      if (const std::shared_ptr<RunningCall> alive = weak.lock()) alive->Wake();
    });
    chain_->Then([this, start = call.start, request = std::move(request)] {
      RETURN_IF_ERROR(ticket_->admission());
      return start(*chain_, request);
    });
  }

  // Without `deliver`, cancels the call.
  void Ask(std::function<void(HttpPiece)> deliver) {
    const MutexLock lock(mutex_);
    is_cancelled_ = deliver == nullptr;
    assert(is_cancelled_ || deliver_ == nullptr);
    deliver_ = std::move(deliver);
    Schedule();
  }

 private:
  void Wake() {
    const MutexLock lock(mutex_);
    is_woken_ = true;
    if (deliver_ != nullptr) Schedule();
  }

  void Schedule() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (std::exchange(is_scheduled_, true)) return;
    pool_.Post(this, [self = shared_from_this()](const auto& slice) {
      return self->RunSlice([&slice] { return slice.TimeIsUp(); });
    });
  }

  WorkerPool::Next RunSlice(ShouldPause should_pause) {
    MutexLock lock(mutex_);
    const bool was_cancelled = is_cancelled_;
    is_woken_ = false;
    lock.unlock();
    const absl::StatusOr<Reply> reply =
        was_cancelled ? absl::CancelledError() : chain_->Advance(should_pause);
    HttpPiece piece = {.text = chain_->TakeLines(), .rest = chain_->rest()};
    if (!reply.ok() || *reply == Reply::kEnd) Finish(reply.status(), piece);
    lock.lock();
    const bool has_more = is_woken_ || (reply.ok() && *reply == Reply::kPaused);
    if (!piece.is_last && (is_cancelled_ || (piece.text.empty() && has_more)))
      return WorkerPool::Next::kAnotherSlice;
    // One that has ended stays scheduled, so that it never runs again.
    is_scheduled_ = piece.is_last;
    if (deliver_ != nullptr && !piece.text.empty())
      std::exchange(deliver_, nullptr)(std::move(piece));
    return WorkerPool::Next::kDone;
  }

  // Lets go of all that the call holds.
  void Finish(const absl::Status& status, HttpPiece& last) {
    chain_.reset();
    ticket_->set_result(status);
    ticket_.reset();
    last.status = HttpStatusOf(status);
    last.text += LastLine(status);
    last.is_last = true;
  }

  WorkerPool::Share& pool_;
  // Only the pool touches these two, once the call has started.
  std::unique_ptr<Ticket> ticket_;
  std::optional<CallChain> chain_;

  Mutex mutex_;
  // Null unless a piece is wanted.
  std::function<void(HttpPiece)> deliver_ ABSL_GUARDED_BY(mutex_);
  bool is_scheduled_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_woken_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_cancelled_ ABSL_GUARDED_BY(mutex_) = false;
};

struct CallStream final : HttpStream {
  ~CallStream() override { call->Ask(nullptr); }
  void Ask(std::function<void(HttpPiece)> deliver) override {
    call->Ask(std::move(deliver));
  }

  std::shared_ptr<RunningCall> call;
};

}  // namespace

std::unique_ptr<HttpStream> OpenCallStream(std::unique_ptr<Ticket> ticket,
                                           const PageCall& call,
                                           std::string request) {
  auto stream = std::make_unique<CallStream>();
  stream->call = std::make_shared<RunningCall>(std::move(ticket));
  stream->call->Start(call, std::move(request));
  return stream;
}

}  // namespace snakepit
