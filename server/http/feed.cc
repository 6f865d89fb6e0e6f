#include "server/http/feed.h"

#include <nlohmann/json.hpp>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"

namespace snakepit {
namespace {

// A piece is sent once it has this much, even if more is ready.
constexpr size_t kPieceBytes = size_t{32} << 10;

int HttpStatusOf(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kOk:
      return 200;
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kFailedPrecondition:
      return 400;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    case absl::StatusCode::kUnavailable:
      return 503;
    default:
      return 500;
  }
}

std::string LastLine(const absl::Status& status) {
  if (status.ok()) return "{\"end\":{}}\n";
  nlohmann::json line;
  line["error"] = {{"code", absl::StatusCodeToString(status.code())},
                   {"message", std::string(status.message())}};
  return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         "\n";
}

}  // namespace

absl::StatusOr<std::string> JsonOf(const google::protobuf::Message& message) {
  std::string json;
  if (google::protobuf::util::MessageToJsonString(message, &json).ok())
    return json;
  return absl::InternalError(
      absl::StrCat("cannot write ", message.GetTypeName(), " as JSON"));
}

absl::Status ParseRequest(const std::string& json,
                          google::protobuf::Message& request) {
  const auto status =
      google::protobuf::util::JsonStringToMessage(json, &request);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "the request is not valid: ", std::string(status.message())));
}

// The listener's handle on a feed, which the pool may hold a little longer.
class Feed::Stream final : public HttpStream {
 public:
  explicit Stream(std::shared_ptr<Feed> feed) : feed_(std::move(feed)) {}

  ~Stream() override {
    const std::lock_guard lock(feed_->mutex_);
    feed_->deliver_ = nullptr;
    feed_->is_cancelled_ = true;
    feed_->Schedule();
  }

  void Ask(std::function<void(HttpPiece)> deliver) override {
    const std::lock_guard lock(feed_->mutex_);
    feed_->deliver_ = std::move(deliver);
    feed_->Schedule();
  }

 private:
  const std::shared_ptr<Feed> feed_;
};

Feed::Feed(std::unique_ptr<Ticket> ticket)
    : pool_(ticket->context().pool),
      ticket_(std::move(ticket)),
      memory_(call().LeaseMemory()) {}

std::unique_ptr<HttpStream> Feed::Open(std::unique_ptr<Ticket> ticket,
                                       Script script) {
  const std::shared_ptr<Feed> feed =
      absl::WrapUnique(new Feed(std::move(ticket)));
  feed->waker_ = [weak = std::weak_ptr(feed)] {
    const std::shared_ptr<Feed> alive = weak.lock();
    if (alive == nullptr) return;
    const std::lock_guard lock(alive->mutex_);
    alive->is_woken_ = true;
    if (alive->deliver_ != nullptr) alive->Schedule();
  };
  feed->Then([](Feed& self) { return self.ticket_->admission(); });
  feed->Then(std::move(script));
  return std::make_unique<Stream>(feed);
}

absl::Status Feed::Send(const char* name,
                        const google::protobuf::Message& message) {
  ASSIGN_OR_RETURN(const std::string json, JsonOf(message));
  return SendJson(name, json);
}

absl::Status Feed::SendJson(const char* name, const std::string& json) {
  RETURN_IF_ERROR(memory_.Resize(lines_.size() + json.size()));
  absl::StrAppend(&lines_, "{\"", name, "\":", json, "}\n");
  return absl::OkStatus();
}

void Feed::Then(Script script) {
  steps_.push_back(
      [this, script = std::move(script)](ShouldPause) -> absl::StatusOr<Spoke> {
        RETURN_IF_ERROR(script(*this));
        return Spoke::kEnd;
      });
}

void Feed::Schedule() {
  if (std::exchange(is_scheduled_, true)) return;
  pool_.Post(this,
             [self = shared_from_this()](const WorkerPool::TimeSlice& slice) {
               return self->RunSlice(slice);
             });
}

WorkerPool::Next Feed::RunSlice(const WorkerPool::TimeSlice& slice) {
  std::unique_lock lock(mutex_);
  const bool is_cancelled = is_cancelled_;
  is_woken_ = false;
  lock.unlock();
  if (is_cancelled) {
    Finish(absl::CancelledError());
    return WorkerPool::Next::kDone;
  }
  memory_.Force(lines_.size());
  const absl::StatusOr<Spoke> spoke = RunSteps(slice);
  if (spoke.ok() && *spoke == Spoke::kPaused)
    return WorkerPool::Next::kAnotherSlice;
  const bool has_ended = !spoke.ok() || *spoke == Spoke::kEnd;
  HttpPiece piece =
      has_ended ? Finish(spoke.status())
                : HttpPiece{.text = std::exchange(lines_, {}), .rest = rest_};
  lock.lock();
  if (!has_ended && (is_cancelled_ || (piece.text.empty() && is_woken_)))
    return WorkerPool::Next::kAnotherSlice;
  // One that has ended stays scheduled, so that it never runs again.
  is_scheduled_ = has_ended;
  if (deliver_ != nullptr && !piece.text.empty())
    std::exchange(deliver_, nullptr)(std::move(piece));
  return WorkerPool::Next::kDone;
}

absl::StatusOr<Spoke> Feed::RunSteps(const WorkerPool::TimeSlice& slice) {
  const auto time_is_up = [&slice] { return slice.TimeIsUp(); };
  while (!steps_.empty()) {
    ASSIGN_OR_RETURN(const Spoke spoke, steps_.front()(time_is_up));
    if (spoke == Spoke::kEnd) steps_.pop_front();
    if (spoke == Spoke::kNothing) return spoke;
    const bool is_spaced = rest_.count() > 0 && !lines_.empty();
    if (lines_.size() >= kPieceBytes || is_spaced) return Spoke::kMessage;
    if (time_is_up()) return Spoke::kPaused;
  }
  return Spoke::kEnd;
}

HttpPiece Feed::Finish(const absl::Status& status) {
  steps_.clear();
  memory_ = Lease();
  ticket_->set_result(status);
  ticket_.reset();
  return {.status = HttpStatusOf(status.code()),
          .text = std::exchange(lines_, {}) + LastLine(status),
          .is_last = true};
}

}  // namespace snakepit
