// Runs calls of any shape one after another, each on one request, and gathers
// what is to be sent as lines of JSON:
//
//   RETURN_IF_ERROR(chain.Run(ListContests, {}, chain.Sender()));
//
// A line is {"response": MESSAGE}, in Protobuf's standard mapping. The chain
// knows no transport: whoever owns it calls Advance, and takes the lines.

#ifndef SNAKEPIT_SERVER_API_PAGES_CALL_CHAIN_H_
#define SNAKEPIT_SERVER_API_PAGES_CALL_CHAIN_H_

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "google/protobuf/message.h"
#include "server/api/call.h"
#include "server/base/status_macros.h"

namespace snakepit {

// Not thread-safe. An error from any step ends the chain.
class CallChain {
 public:
  // It is run until it returns kEnd. After kNothing, it must call the waker.
  using Step = std::function<absl::StatusOr<Reply>(ShouldPause)>;

  CallChain(const CallContext& call, Waker waker)
      : call_(call), waker_(std::move(waker)), memory_(call.LeaseMemory()) {}

  const CallContext& call() const { return call_; }

  // How long the transport should wait after it has sent some lines. That saves
  // work in calls that skip what a slow reader has missed.
  std::chrono::milliseconds rest() const { return rest_; }
  void set_rest(std::chrono::milliseconds rest) { rest_ = rest; }

  static absl::StatusOr<std::string> LineOf(
      const google::protobuf::Message& response);
  absl::Status Send(const google::protobuf::Message& response);
  absl::Status SendLine(const std::string& line);
  auto Sender() {
    return [this](const auto& response) { return Send(response); };
  }

  // Runs steps. Returns kMessage once there is enough to send.
  absl::StatusOr<Reply> Advance(ShouldPause should_pause);
  // They count against the limits until the next Advance.
  std::string TakeLines() { return std::exchange(lines_, {}); }

  // Each of the rest adds a step, which runs after all that were added before.

  void Add(Step step) { steps_.push_back(std::move(step)); }
  void Then(std::function<absl::Status()> action);

  // There is a Run for each shape of call.h. It gives each response to `take`,
  // which returns a status. The first does so at once.

  template <typename Request, typename Response, typename Take>
  absl::Status Run(absl::Status (*answer)(const CallContext&, const Request&,
                                          Response&),
                   const Request& request, Take take) {
    Response response;
    RETURN_IF_ERROR(answer(call_, request, response));
    return take(response);
  }

  template <typename Request, typename Response, typename Take>
  absl::Status Run(absl::StatusOr<Work> (*begin)(const CallContext&,
                                                 const Request&, Response&),
                   const Request& request, Take take) {
    const auto held =
        std::make_shared<std::pair<Request, Response>>(request, Response());
    ASSIGN_OR_RETURN(Work work, begin(call_, held->first, held->second));
    if (work != nullptr) AddWork(std::move(work));
    Then([held, take] { return take(held->second); });
    return absl::OkStatus();
  }

  template <typename Request, typename Response, typename Take>
  absl::Status Run(SourceOr<Response> (*open)(const CallContext&,
                                              const Request&, const Waker&),
                   const Request& request, Take take) {
    ASSIGN_OR_RETURN(const std::shared_ptr<Source<Response>> source,
                     open(call_, request, waker_));
    Add([source, take](ShouldPause) -> absl::StatusOr<Reply> {
      Response response;
      ASSIGN_OR_RETURN(const Pulled pulled, source->Pull(response));
      if (pulled == Pulled::kEnd) return Reply::kEnd;
      if (pulled == Pulled::kNothingYet) return Reply::kNothing;
      RETURN_IF_ERROR(take(response));
      return Reply::kMessage;
    });
    return absl::OkStatus();
  }

  template <typename Request, typename Response, typename Take>
  absl::Status Run(
      std::unique_ptr<Sink<Request, Response>> (*open)(const CallContext&),
      const Request& request, Take take) {
    const std::shared_ptr sink = open(call_);
    const auto held =
        std::make_shared<std::pair<Request, Response>>(request, Response());
    RETURN_IF_ERROR(sink->Push(held->first));
    AddWork(
        [=](ShouldPause pause) { return sink->Digest(held->first, pause); });
    AddWork([=](ShouldPause pause) { return sink->End(held->second, pause); });
    Then([held, take] { return take(held->second); });
    return absl::OkStatus();
  }

  template <typename Request, typename Response, typename Take>
  absl::Status Run(std::unique_ptr<Conversation<Request, Response>> (*open)(
                       const CallContext&),
                   const Request& request, Take take) {
    const std::shared_ptr talk = open(call_);
    talk->SetWaker(waker_);
    RETURN_IF_ERROR(talk->Hear(request));
    talk->HearEnd();
    Add([talk, take, response = Response()](
            ShouldPause pause) mutable -> absl::StatusOr<Reply> {
      ASSIGN_OR_RETURN(const Reply reply, talk->Speak(response, pause));
      if (reply != Reply::kMessage) return reply;
      RETURN_IF_ERROR(take(response));
      response.Clear();
      return reply;
    });
    return absl::OkStatus();
  }

 private:
  void AddWork(Work work);

  const CallContext call_;
  const Waker waker_;
  std::deque<Step> steps_;
  std::chrono::milliseconds rest_{0};
  std::string lines_;
  Lease memory_;  // Of `lines_`.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_PAGES_CALL_CHAIN_H_
