// Runs calls of api/ for a browser, one after another on the worker pool, and
// sends their messages as lines of JSON:
//
//   absl::Status WatchFeed(Feed& feed, const std::string& id) {
//     v1::WatchSessionRequest request;
//     request.set_session_id(id);
//     return feed.Follow(WatchSession(feed.call(), request, feed.waker()),
//                        feed.Sender("news"));
//   }
//
// A line is {"NAME": MESSAGE}, in Protobuf's standard mapping. The last is
// {"end": {}} or {"error": {"code": ..., "message": ...}}.

#ifndef SNAKEPIT_SERVER_HTTP_FEED_H_
#define SNAKEPIT_SERVER_HTTP_FEED_H_

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "google/protobuf/message.h"
#include "server/api/gate.h"
#include "server/base/status_macros.h"
#include "server/http/exchange.h"

namespace snakepit {

// These two use Protobuf's standard mapping.
absl::StatusOr<std::string> JsonOf(const google::protobuf::Message& message);
absl::Status ParseRequest(const std::string& json,
                          google::protobuf::Message& request);

// Its public methods are for its script and the steps that this adds, which
// never run on two threads at once. Steps run only while the client has room
// for more, so a viewer who never reads holds one piece and no worker.
class Feed : public std::enable_shared_from_this<Feed> {
 public:
  // Sends messages and adds steps. An error from it or a step ends the feed.
  using Script = std::function<absl::Status(Feed&)>;

  // The script runs only if the ticket was admitted.
  static std::unique_ptr<HttpStream> Open(std::unique_ptr<Ticket> ticket,
                                          Script script);

  const CallContext& call() const { return ticket_->context(); }
  const Waker& waker() const { return waker_; }

  // Spaces the pieces, for calls that skip what a slow reader has missed.
  void set_rest(std::chrono::milliseconds rest) { rest_ = rest; }

  // `name` must need no escaping in JSON.
  absl::Status Send(const char* name, const google::protobuf::Message& message);
  absl::Status SendJson(const char* name, const std::string& json);
  // Returns a function that sends its argument.
  auto Sender(const char* name) {
    return [this, name](const google::protobuf::Message& message) {
      return Send(name, message);
    };
  }

  // Each of the rest adds a step, which runs after all that were added before.

  void Then(Script script);

  // Makes a unary call, and gives its response to `take`, which returns a
  // status.
  template <typename Request, typename Response, typename Take>
  absl::Status Call(absl::StatusOr<Work> (*begin)(const CallContext&,
                                                  const Request&, Response&),
                    const Request& request, Take take) {
    const auto messages =
        std::make_shared<std::pair<Request, Response>>(request, Response());
    ASSIGN_OR_RETURN(Work work,
                     begin(call(), messages->first, messages->second));
    steps_.push_back([messages, work = std::move(work),
                      take](ShouldPause pause) -> absl::StatusOr<Spoke> {
      if (work != nullptr) {
        ASSIGN_OR_RETURN(const Progress progress, work(pause));
        if (progress == Progress::kPaused) return Spoke::kPaused;
      }
      RETURN_IF_ERROR(take(messages->second));
      return Spoke::kEnd;
    });
    return absl::OkStatus();
  }

  // Gives each message of the source to `take`, which returns a status.
  template <typename Response, typename Take>
  absl::Status Follow(SourceOr<Response> opened, Take take) {
    RETURN_IF_ERROR(opened.status());
    const std::shared_ptr<Source<Response>> source = *std::move(opened);
    steps_.push_back(
        [source, take = std::move(take)](ShouldPause) -> absl::StatusOr<Spoke> {
          Response response;
          ASSIGN_OR_RETURN(const Pulled pulled, source->Pull(response));
          if (pulled == Pulled::kEnd) return Spoke::kEnd;
          if (pulled == Pulled::kNothingYet) return Spoke::kNothing;
          RETURN_IF_ERROR(take(response));
          return Spoke::kMessage;
        });
    return absl::OkStatus();
  }

  // Gives the sink one request, and sends its response as `name`.
  template <typename Request, typename Response>
  void Ask(std::unique_ptr<Sink<Request, Response>> opened, Request request,
           const char* name) {
    const std::shared_ptr<Sink<Request, Response>> sink = std::move(opened);
    const auto held = std::make_shared<const Request>(std::move(request));
    Then([sink, held](Feed&) { return sink->Push(*held); });
    steps_.push_back([sink, held](ShouldPause pause) -> absl::StatusOr<Spoke> {
      ASSIGN_OR_RETURN(const Progress progress, sink->Digest(*held, pause));
      return progress == Progress::kPaused ? Spoke::kPaused : Spoke::kEnd;
    });
    steps_.push_back([this, sink, name, response = Response()](
                         ShouldPause pause) mutable -> absl::StatusOr<Spoke> {
      ASSIGN_OR_RETURN(const Progress progress, sink->End(response, pause));
      if (progress == Progress::kPaused) return Spoke::kPaused;
      RETURN_IF_ERROR(Send(name, response));
      return Spoke::kEnd;
    });
  }

  // Tells the conversation one request, and sends each response as `name`.
  template <typename Request, typename Response>
  void Ask(std::unique_ptr<Conversation<Request, Response>> opened,
           Request request, const char* name) {
    const std::shared_ptr<Conversation<Request, Response>> talk =
        std::move(opened);
    Then([talk, request = std::move(request)](Feed& feed) {
      talk->SetWaker(feed.waker());
      RETURN_IF_ERROR(talk->Hear(request));
      talk->HearEnd();
      return absl::OkStatus();
    });
    steps_.push_back([this, talk, name, response = Response()](
                         ShouldPause pause) mutable -> absl::StatusOr<Spoke> {
      ASSIGN_OR_RETURN(const Spoke spoke, talk->Speak(response, pause));
      if (spoke != Spoke::kMessage) return spoke;
      RETURN_IF_ERROR(Send(name, std::exchange(response, {})));
      return spoke;
    });
  }

 private:
  class Stream;
  // It is run until it returns kEnd. After kNothing, it must call the waker.
  using Step = std::function<absl::StatusOr<Spoke>(ShouldPause)>;

  explicit Feed(std::unique_ptr<Ticket> ticket);

  // Has the pool run the feed, if that is wanted and not yet under way.
  // Requires the mutex.
  void Schedule();
  WorkerPool::Next RunSlice(const WorkerPool::TimeSlice& slice);
  // Returns kMessage once there is enough to send.
  absl::StatusOr<Spoke> RunSteps(const WorkerPool::TimeSlice& slice);
  // Lets go of all that the call holds, and returns its last piece.
  HttpPiece Finish(const absl::Status& status);

  WorkerPool::Share& pool_;
  std::unique_ptr<Ticket> ticket_;
  Waker waker_;
  std::deque<Step> steps_;
  std::chrono::milliseconds rest_{0};
  std::string lines_;
  // For `lines_`, and then for the piece that they become.
  Lease memory_;

  std::mutex mutex_;
  std::function<void(HttpPiece)> deliver_;  // Null unless a piece is wanted.
  bool is_scheduled_ = false;
  bool is_woken_ = false;
  bool is_cancelled_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_FEED_H_
