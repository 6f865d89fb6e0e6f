// Binds each RPC to the function that serves it. Only server.cc includes this.

#ifndef SNAKEPIT_SERVER_RPC_SERVICES_H_
#define SNAKEPIT_SERVER_RPC_SERVICES_H_

#include <memory>
#include <type_traits>
#include <utility>

#include "server/rpc/analysis_calls.h"
#include "server/rpc/bot_calls.h"
#include "server/rpc/call.h"
#include "server/rpc/conversation_reactor.h"
#include "server/rpc/drawing_calls.h"
#include "server/rpc/environment_stream.h"
#include "server/rpc/evaluate_stream.h"
#include "server/rpc/play_stream.h"
#include "server/rpc/reactors.h"
#include "server/rpc/session_calls.h"
#include "server/rpc/session_streams.h"
#include "server/rpc/train_stream.h"
#include "snakepit/v1/analysis.grpc.pb.h"
#include "snakepit/v1/bots.grpc.pb.h"
#include "snakepit/v1/evaluation.grpc.pb.h"
#include "snakepit/v1/sessions.grpc.pb.h"
#include "snakepit/v1/training.grpc.pb.h"

namespace snakepit {

// Every call passes through here. Thread-safe.
class Dispatcher {
 public:
  using Context = grpc::CallbackServerContext;

  explicit Dispatcher(Gate& gate) : gate_(gate) {}

  // `handler` returns an absl::Status if it is always quick, else Work.
  template <typename Request, typename Response, typename Result>
  grpc::ServerUnaryReactor* Unary(const char* method, Context* context,
                                  const Request* request, Response* response,
                                  Result (*handler)(const Backend&,
                                                    const Request&,
                                                    Response&)) {
    std::unique_ptr<Ticket> ticket = Admit(method, false, *context);
    absl::StatusOr<Work> work = Work();
    absl::Status status = Check(*ticket, *request);
    if (status.ok()) {
      if constexpr (std::is_same_v<Result, absl::Status>) {
        status = handler(ticket->backend(), *request, *response);
      } else {
        work = handler(ticket->backend(), *request, *response);
      }
    }
    if (!status.ok()) work = status;
    return FinishUnary(context, std::move(ticket), std::move(work));
  }

  template <typename Request, typename Response>
  grpc::ServerWriteReactor<Response>* Outgoing(
      const char* method, Context* context, const Request* request,
      SourceOr<Response> (*open)(const Backend&, const Request&,
                                 const Waker&)) {
    return SourceReactor<Response>::Start(
        Admit(method, true, *context),
        [&](const Ticket& ticket, const Waker& waker) -> SourceOr<Response> {
          RETURN_IF_ERROR(Check(ticket, *request));
          return open(ticket.backend(), *request, waker);
        });
  }

  template <typename Request, typename Response>
  grpc::ServerReadReactor<Request>* Incoming(
      const char* method, Context* context, Response* response,
      std::unique_ptr<Sink<Request, Response>> (*open)(const Backend&)) {
    std::unique_ptr<Ticket> ticket = Admit(method, true, *context);
    auto sink = open(ticket->backend());
    return new SinkReactor<Request, Response>(std::move(ticket), context,
                                              std::move(sink), response);
  }

  template <typename Request, typename Response>
  grpc::ServerBidiReactor<Request, Response>* TwoWay(
      const char* method, Context* context,
      std::unique_ptr<Conversation<Request, Response>> (*open)(
          const Backend&)) {
    std::unique_ptr<Ticket> ticket = Admit(method, true, *context);
    auto conversation = open(ticket->backend());
    return ConversationReactor<Request, Response>::Start(
        std::move(ticket), std::move(conversation));
  }

 private:
  std::unique_ptr<Ticket> Admit(const char* method, bool is_stream,
                                const Context& context) {
    const auto& headers = context.client_metadata();
    const auto found = headers.find("authorization");
    const grpc::string_ref value = found == headers.end() ? "" : found->second;
    return gate_.Admit({method, is_stream, context.peer()},
                       {value.data(), value.size()});
  }

  template <typename Request>
  static absl::Status Check(const Ticket& ticket, const Request& request) {
    RETURN_IF_ERROR(ticket.admission());
    return CheckMessageSize(request, ticket.backend().limits);
  }

  Gate& gate_;
};

// The RPC `Name` takes NameRequest, gives NameResponse, and is served by the
// function snakepit::Name.
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define SNAKEPIT_UNARY(Name)                                              \
  grpc::ServerUnaryReactor* Name(Dispatcher::Context* context,            \
                                 const v1::Name##Request* request,        \
                                 v1::Name##Response* response) override { \
    return dispatcher_.Unary(#Name, context, request, response,           \
                             &snakepit::Name);                            \
  }
#define SNAKEPIT_OUTGOING(Name)                                            \
  grpc::ServerWriteReactor<v1::Name##Response>* Name(                      \
      Dispatcher::Context* context, const v1::Name##Request* request)      \
      override {                                                           \
    return dispatcher_.Outgoing(#Name, context, request, &snakepit::Name); \
  }
#define SNAKEPIT_INCOMING(Name)                                              \
  grpc::ServerReadReactor<v1::Name##Request>* Name(                          \
      Dispatcher::Context* context, v1::Name##Response* response) override { \
    return dispatcher_.Incoming(#Name, context, response, &snakepit::Name);  \
  }
#define SNAKEPIT_TWO_WAY(Name)                                          \
  grpc::ServerBidiReactor<v1::Name##Request, v1::Name##Response>* Name( \
      Dispatcher::Context* context) override {                          \
    return dispatcher_.TwoWay(#Name, context, &snakepit::Name);         \
  }
// NOLINTEND(bugprone-macro-parentheses)

class SessionService final : public v1::SessionService::CallbackService {
 public:
  explicit SessionService(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  SNAKEPIT_UNARY(CreateSession)
  SNAKEPIT_INCOMING(CreateSessionFromReplay)
  SNAKEPIT_UNARY(GetSession)
  SNAKEPIT_UNARY(ListSessions)
  SNAKEPIT_UNARY(DeleteSession)
  SNAKEPIT_UNARY(SubmitMoves)
  SNAKEPIT_UNARY(RunBot)
  SNAKEPIT_OUTGOING(WatchSession)
  SNAKEPIT_OUTGOING(GetReplay)

 private:
  Dispatcher& dispatcher_;
};

class BotService final : public v1::BotService::CallbackService {
 public:
  explicit BotService(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  SNAKEPIT_UNARY(ListBots)
  SNAKEPIT_UNARY(SuggestMove)
  SNAKEPIT_UNARY(GetLoop)
  SNAKEPIT_UNARY(CountLoops)

 private:
  Dispatcher& dispatcher_;
};

class EvaluationService final : public v1::EvaluationService::CallbackService {
 public:
  explicit EvaluationService(Dispatcher& dispatcher)
      : dispatcher_(dispatcher) {}

  SNAKEPIT_OUTGOING(Evaluate)
  SNAKEPIT_TWO_WAY(Play)

 private:
  Dispatcher& dispatcher_;
};

class AnalysisService final : public v1::AnalysisService::CallbackService {
 public:
  explicit AnalysisService(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  SNAKEPIT_INCOMING(Summarize)
  SNAKEPIT_INCOMING(Compare)
  SNAKEPIT_INCOMING(Diagnose)
  SNAKEPIT_TWO_WAY(Trace)
  SNAKEPIT_INCOMING(Profile)

 private:
  Dispatcher& dispatcher_;
};

class TrainingService final : public v1::TrainingService::CallbackService {
 public:
  explicit TrainingService(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  SNAKEPIT_UNARY(PlanTraining)
  SNAKEPIT_OUTGOING(Train)
  SNAKEPIT_TWO_WAY(VectorEnvironment)
  SNAKEPIT_UNARY(Observe)

 private:
  Dispatcher& dispatcher_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RPC_SERVICES_H_
