// Runs calls of any shape one after another, each on one request, as a single
// call that sends pieces of a game:
//
//   RETURN_IF_ERROR(chain.Run(Diagnose, request, [&](auto& diagnosis) {
//     return chain.Send(PieceOf(diagnosis));
//   }));

#ifndef SNAKEPIT_SERVER_API_PAGES_CALL_CHAIN_H_
#define SNAKEPIT_SERVER_API_PAGES_CALL_CHAIN_H_

#include <deque>
#include <functional>
#include <memory>
#include <utility>

#include "server/api/call.h"
#include "server/base/status_macros.h"
#include "snakepit/pages/v1/pages.pb.h"

namespace snakepit {

// Not thread-safe. An error from any step ends the chain.
class CallChain final : public Conversation<pages::v1::ViewGameRequest,
                                            pages::v1::ViewGameResponse> {
 public:
  using Piece = pages::v1::ViewGameResponse;
  // Adds the first steps.
  using Start = absl::Status (*)(CallChain&, const pages::v1::ViewGameRequest&);
  // It is run until it returns kEnd. After kNothing, it must call the waker.
  using Step = std::function<absl::StatusOr<Reply>(ShouldPause)>;

  CallChain(CallContext call, Start start)
      : call_(std::move(call)), start_(start) {}

  const CallContext& call() const { return call_; }

  void SetWaker(const Waker& waker) override { waker_ = waker; }
  absl::Status Hear(const pages::v1::ViewGameRequest& request) override {
    return start_(*this, request);
  }
  void HearEnd() override {}
  absl::StatusOr<Reply> Speak(Piece& piece, ShouldPause should_pause) override;

  // No further step runs until the client has taken it.
  absl::Status Send(Piece piece) {
    pieces_.push_back(std::move(piece));
    return absl::OkStatus();
  }

  // Each of the rest adds a step, which runs after all that were added before.

  void Add(Step step) { steps_.push_back(std::move(step)); }
  void Then(std::function<absl::Status()> action);

  // There is a Run for each shape of call.h. It gives each response to `take`,
  // which returns a status.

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
    Add([source, take = std::move(take)](ShouldPause) -> absl::StatusOr<Reply> {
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
  const Start start_;
  Waker waker_;
  std::deque<Step> steps_;
  std::deque<Piece> pieces_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_PAGES_CALL_CHAIN_H_
