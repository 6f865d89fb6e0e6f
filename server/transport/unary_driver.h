// Runs a unary call: at once if it is quick, and else on the pool.

#ifndef SNAKEPIT_SERVER_TRANSPORT_UNARY_DRIVER_H_
#define SNAKEPIT_SERVER_TRANSPORT_UNARY_DRIVER_H_

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "server/base/status_macros.h"
#include "server/transport/driver.h"

namespace snakepit {

// `Result` is absl::Status for a handler that is always quick, and else Work.
template <typename Request, typename Response, typename Result>
class UnaryDriver final : public Driver {
 public:
  using Handler = Result (*)(const CallContext&, const Request&, Response&);

  explicit UnaryDriver(Handler handler)
      : Driver(Request::default_instance()), handler_(handler) {}

  void OnRead(std::optional<std::string> bytes) override {
    Receive(std::move(bytes));
    if (!request_->is_large()) {
      const absl::Status status = Handle([] { return false; }).status();
      if (!status.ok() || work_ == nullptr) return Finish(status);
    }
    Post(call().pool, [this](const auto& slice) { return RunSlice(slice); });
  }

 private:
  static constexpr bool kIsQuick = std::is_same_v<Result, absl::Status>;
  // A call that has created or moved a session must not seem to have failed.
  static constexpr bool kChangesSession =
      !kIsQuick && requires(const Response& response) { response.session(); };

  // Parses the request, and then gives it to the handler.
  absl::StatusOr<Progress> Handle(ShouldPause should_pause) {
    ASSIGN_OR_RETURN(const Progress progress, request_->Parse(should_pause));
    if (progress == Progress::kPaused) return progress;
    if constexpr (kIsQuick) {
      RETURN_IF_ERROR(handler_(call(), request<Request>(), *response_));
    } else {
      ASSIGN_OR_RETURN(work_, handler_(call(), request<Request>(), *response_));
    }
    return work_ == nullptr ? Progress::kDone : Progress::kPaused;
  }

  WorkerPool::Next RunSlice(const WorkerPool::TimeSlice& slice) {
    // It pauses even if no other task is waiting, so that it can publish its
    // state and a cancelled call is noticed.
    const auto should_pause = [&slice] { return slice.TimeIsUp(); };
    absl::StatusOr<Progress> progress = absl::CancelledError();
    if (wire_->interruption().ok())
      progress = work_ == nullptr ? Handle(should_pause) : work_(should_pause);
    if (progress.ok() && *progress == Progress::kPaused)
      return WorkerPool::Next::kAnotherSlice;
    Finish(progress.status());
    return WorkerPool::Next::kDone;
  }

  // Lets go of all that the call holds before the client can send its next.
  void Finish(absl::Status status) {
    work_ = nullptr;
    request_.reset();
    if (status.ok()) {
      status = Hold(*response_, kChangesSession ? IfTooLarge::kSendAnyway
                                                : IfTooLarge::kRefuse);
    }
    response_.reset();
    status = Record(status);
    ticket_.reset();
    wire_->Finish(status);
  }

  const Handler handler_;
  std::optional<Response> response_{std::in_place};
  Work work_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRANSPORT_UNARY_DRIVER_H_
