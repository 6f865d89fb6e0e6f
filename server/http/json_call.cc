#include "server/http/json_call.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "server/api/pages/page_calls.h"
#include "server/base/errors.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

namespace util = google::protobuf::util;
using MessageType = google::protobuf::Descriptor;
using Text = absl::StatusOr<std::string>;

// So little is converted at once, and more on the caller's share of the pool.
constexpr size_t kQuickBytes = 1024;
constexpr char kTokenPrefix[] = "Bearer ";

util::TypeResolver* Types() {
  static util::TypeResolver* const kTypes =
      util::NewTypeResolverForDescriptorPool(
          "types", google::protobuf::DescriptorPool::generated_pool());
  return kTypes;
}

Text RequestBytes(const MessageType& type, const std::string& json) {
  // Protobuf's message quotes the client, at any length.
  constexpr size_t kLongestCause = 300;
  std::string bytes;
  const auto read = util::JsonToBinaryString(
      Types(), "types/" + type.full_name(), json, &bytes);
  if (read.ok()) return bytes;
  return absl::InvalidArgumentError(
      absl::StrCat("the message is not a valid ", type.name(), ": ",
                   std::string(read.message()).substr(0, kLongestCause)));
}

// Writing JSON takes fifty times as long as writing the binary form, and all
// who watch a contest get the same standings. So the last few are kept.
// Thread-safe.
class RecentStandings {
 public:
  Text JsonOf(const MessageType& type, const std::string& bytes) {
    MutexLock lock(mutex_);
    const auto known = std::ranges::find(recent_, bytes, &Entry::first);
    if (known != recent_.end()) return known->second;
    lock.unlock();
    ASSIGN_OR_RETURN(std::string json, ResponseJson(type, bytes));
    lock.lock();
    recent_.emplace_front(bytes, json);
    if (recent_.size() > kKept) recent_.pop_back();
    return json;
  }

 private:
  using Entry = std::pair<std::string, std::string>;
  static constexpr size_t kKept = 8;

  Mutex mutex_;
  std::deque<Entry> recent_ ABSL_GUARDED_BY(mutex_);
};

// What the driver asks for is posted to the listener's thread, so that only the
// interruption needs a lock.
class JsonCall final : public Wire, public SocketUser {
 public:
  JsonCall(Gate& gate, const Method& method, const HttpRequest& request,
           bool may_organize)
      : post_(request.post),
        gate_(gate),
        method_(method),
        peer_(request.peer),
        may_organize_(may_organize),
        authorization_(request.authorization) {}

  void OnOpen(WebSocket& socket) override {
    socket_ = &socket;
    socket.Read();
  }

  void OnPiece(absl::string_view piece, bool ends_message) override {
    if (!is_deaf_) input_.append(piece.data(), piece.size());
    const bool is_counted = input_.size() > kUncountedMessageBytes;
    if (pool_ == nullptr && (ends_message || is_counted)) {
      const bool is_token =
          ends_message && absl::StartsWithIgnoreCase(input_, kTokenPrefix);
      if (is_token) authorization_ = std::exchange(input_, {});
      Admit();
      if (is_token) return socket_->Read();
    }
    if (pool_ != nullptr && !is_deaf_) {
      absl::Status status = message_limit_.Check(input_.size());
      if (is_counted) status.Update(input_memory_.Resize(input_.size()));
      if (!status.ok()) Interrupt(status);
    }
    if (is_deaf_ || !ends_message) return socket_->Read();
    has_message_ = true;
    Deliver();
  }

  void OnWritten() override { AnswerWrite(true); }

  void OnClosed() override {
    socket_ = nullptr;
    if (has_ended_) return LetGo();
    Interrupt(absl::CancelledError());
    AnswerWrite(false);
  }

  void Read() override {
    Later([this] {
      is_awaited_ = true;
      Deliver();
    });
  }

  void Encode(const google::protobuf::Message& response, size_t) override {
    output_ = response.SerializeAsString();
    rest_ = RestAfter(response);
  }

  void Write() override {
    Later([this] {
      SendOutput([this](const absl::Status& status) {
        is_writing_ = true;
        if (status.ok()) return;
        Interrupt(status);
        AnswerWrite(false);
      });
    });
  }

  void Finish(const absl::Status& status) override {
    Later([this, status] {
      is_deaf_ = true;
      if (!status.ok() || !output_.has_value()) return End(status);
      SendOutput([this](const absl::Status& sent) { End(sent); });
    });
  }

  absl::Status interruption() const override {
    const MutexLock lock(mutex_);
    return interruption_;
  }

  void SetAlarm(std::chrono::nanoseconds delay,
                std::function<void()> ring) override {
    post_(delay, std::move(ring));
  }

 private:
  void Later(std::function<void()> action) {
    post_({}, [self = shared_from_this(), action = std::move(action)] {
      action();
    });
  }

  void Admit() {
    const auto cancel = [this, post = post_,
                         weak = weak_from_this()](const absl::Status& why) {
      post({}, [this, weak, why] {
        if (const std::shared_ptr<Wire> alive = weak.lock()) Interrupt(why);
      });
    };
    Arrival arrival = {method_.rpc->name().c_str(), method_.is_stream(), peer_,
                       cancel, may_organize_};
    const std::string authorization = std::exchange(authorization_, {});
    const bool is_visitor =
        method_.audience == Audience::kVisitors &&
        !absl::StartsWithIgnoreCase(authorization, kTokenPrefix);
    std::unique_ptr<Ticket> ticket =
        is_visitor ? gate_.AdmitVisitor(std::move(arrival))
                   : gate_.Admit(std::move(arrival), authorization);
    const CallContext& call = ticket->context();
    pool_ = &call.pool;
    message_limit_ = call.limits.message_bytes();
    input_memory_ = call.LeaseMemory();
    output_memory_ = call.LeaseMemory();
    is_deaf_ = !ticket->admission().ok();
    Run(method_.make_driver(), std::move(ticket));
  }

  // Answers the driver's Read, if there is one and that can be done.
  void Deliver() {
    if (!is_awaited_ || driver_ == nullptr) return;
    const bool is_interrupted = !interruption().ok();
    if (!is_interrupted && !has_message_) return;
    is_awaited_ = has_message_ = false;
    if (is_interrupted) return driver_->OnRead(std::nullopt);
    if (input_.empty()) return Hand(std::nullopt);
    const size_t size = input_.size();
    Convert(
        size,
        [this, json = std::exchange(input_, {})] {
          return RequestBytes(*method_.rpc->input_type(), json);
        },
        [this](Text bytes) {
          input_memory_.Force(0);
          if (bytes.ok()) return Hand(*std::move(bytes));
          Interrupt(bytes.status());
          Hand(std::nullopt);
        });
  }

  void Hand(std::optional<std::string> request) {
    is_deaf_ |= !request.has_value() || !method_.rpc->client_streaming();
    if (driver_ != nullptr) driver_->OnRead(std::move(request));
    if (socket_ != nullptr && !has_ended_) socket_->Read();
  }

  // `then` hears whether the socket has taken it.
  void SendOutput(std::function<void(const absl::Status&)> then) {
    static auto* const kStandings = new RecentStandings;
    const size_t size = output_->size();
    Convert(
        size,
        [this, bytes = *std::exchange(output_, std::nullopt)] {
          const MessageType& type = *method_.rpc->output_type();
          return type.name() == "WatchStandingsResponse"
                     ? kStandings->JsonOf(type, bytes)
                     : ResponseJson(type, bytes);
        },
        [this, then = std::move(then)](Text json) {
          if (socket_ == nullptr) return then(absl::CancelledError());
          if (!json.ok()) return then(json.status());
          if (json->size() > kUncountedMessageBytes)
            output_memory_.Force(json->size());
          socket_->Write(*std::move(json), rest_);
          then(absl::OkStatus());
        });
  }

  void AnswerWrite(bool ok) {
    output_memory_.Force(0);
    if (std::exchange(is_writing_, false)) driver_->OnWritten(ok);
  }

  void Convert(size_t size, std::function<Text()> convert,
               std::function<void(Text)> then) {
    if (size <= kQuickBytes) return then(convert());
    pool_->Post(
        this, [this, self = shared_from_this(), convert = std::move(convert),
               then = std::move(then)](const WorkerPool::TimeSlice&) {
          Later([then, text = convert()]() mutable { then(std::move(text)); });
          return WorkerPool::Next::kDone;
        });
  }

  void Interrupt(const absl::Status& why) {
    {
      const MutexLock lock(mutex_);
      interruption_.Update(why);
    }
    is_deaf_ = true;
    std::string().swap(input_);
    if (driver_ != nullptr) driver_->OnCancel();
    Deliver();
  }

  void End(const absl::Status& status) {
    has_ended_ = true;
    socket_ == nullptr ? LetGo() : socket_->End(EndingJson(status));
  }

  void LetGo() {
    input_memory_.Force(0);
    output_memory_.Force(0);
    Release();
  }

  const PostToListener post_;  // First, so that the listener outlives the rest.
  Gate& gate_;
  const Method& method_;
  const std::string peer_;
  const bool may_organize_;
  std::string authorization_;
  WebSocket* socket_ = nullptr;  // Null once it has closed.
  bool has_ended_ = false;

  // These four are set when the call is admitted, or refused.
  WorkerPool::Share* pool_ = nullptr;
  Limit message_limit_ = {};
  Lease input_memory_;
  Lease output_memory_;

  // While a whole message waits here for the driver, the socket is not read.
  std::string input_;
  bool has_message_ = false;
  bool is_awaited_ = false;
  // No more requests are wanted, so it reads only to notice the client leave.
  bool is_deaf_ = false;

  // The driver sets the first two, before it has the rest posted.
  std::optional<std::string> output_;
  std::chrono::milliseconds rest_{0};
  bool is_writing_ = false;

  mutable Mutex mutex_;
  absl::Status interruption_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

Text ResponseJson(const MessageType& type, const std::string& bytes) {
  std::string json;
  const auto written = util::BinaryToJsonString(
      Types(), "types/" + type.full_name(), bytes, &json);
  if (written.ok()) return absl::StrCat(R"({"response":)", json, "}");
  return absl::InternalError(
      absl::StrCat("cannot write ", type.name(), " as JSON"));
}

std::string EndingJson(const absl::Status& status) {
  if (status.ok()) return R"({"end":{}})";
  const BlamedField blamed = GetBlamedField(status).value_or(BlamedField());
  nlohmann::json ending;
  ending["error"] = {{"code", absl::StatusCodeToString(status.code())},
                     {"message", std::string(status.message())},
                     {"field", blamed.path}};
  return ending.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::shared_ptr<SocketUser> MakeJsonCall(Gate& gate, const Method& method,
                                         const HttpRequest& request,
                                         bool may_organize) {
  return std::make_shared<JsonCall>(gate, method, request, may_organize);
}

}  // namespace snakepit
