// Binds each RPC to the function that serves it. Only listener.cc includes
// this.

#ifndef SNAKEPIT_SERVER_GRPC_SERVICES_H_
#define SNAKEPIT_SERVER_GRPC_SERVICES_H_

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "server/api/analysis/analysis_calls.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/call.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/sessions/session_calls.h"
#include "server/api/sessions/session_streams.h"
#include "server/api/training/training_calls.h"
#include "server/grpc/conversation_reactor.h"
#include "server/grpc/reactors.h"
#include "snakepit/v1/analysis.grpc.pb.h"
#include "snakepit/v1/battles.grpc.pb.h"
#include "snakepit/v1/bots.grpc.pb.h"
#include "snakepit/v1/evaluation.grpc.pb.h"
#include "snakepit/v1/sessions.grpc.pb.h"
#include "snakepit/v1/training.grpc.pb.h"

namespace snakepit {

// Takes each call through the gate, and starts the reactor for its kind of RPC.
// Thread-safe.
class Dispatcher {
 public:
  using Context = grpc::CallbackServerContext;

  explicit Dispatcher(Gate& gate) : gate_(gate) {}

  // `handler` returns an absl::Status if it is always quick, else Work.
  template <typename Request, typename Response, typename Result>
  grpc::ServerUnaryReactor* Unary(const char* method, Context* context,
                                  const Request* request, Response* response,
                                  Result (*handler)(const CallContext&,
                                                    const Request&,
                                                    Response&)) {
    std::unique_ptr<Ticket> ticket = Admit(method, false, *context);
    absl::StatusOr<Work> work = Work();
    absl::Status status = Check(*ticket, *request);
    if (status.ok()) {
      if constexpr (std::is_same_v<Result, absl::Status>) {
        status = handler(ticket->context(), *request, *response);
      } else {
        work = handler(ticket->context(), *request, *response);
      }
    }
    if (!status.ok()) work = status;
    return FinishUnary(context, std::move(ticket), std::move(work));
  }

  template <typename Request, typename Response>
  grpc::ServerWriteReactor<Response>* Outgoing(
      const char* method, Context* context, const Request* request,
      SourceOr<Response> (*open)(const CallContext&, const Request&,
                                 const Waker&)) {
    return SourceReactor<Response>::Start(
        Admit(method, true, *context),
        [&](const Ticket& ticket, const Waker& waker) -> SourceOr<Response> {
          RETURN_IF_ERROR(Check(ticket, *request));
          return open(ticket.context(), *request, waker);
        });
  }

  template <typename Request, typename Response>
  grpc::ServerReadReactor<Request>* Incoming(
      const char* method, Context* context, Response* response,
      std::unique_ptr<Sink<Request, Response>> (*open)(const CallContext&)) {
    std::unique_ptr<Ticket> ticket = Admit(method, true, *context);
    auto sink = open(ticket->context());
    return new SinkReactor<Request, Response>(std::move(ticket), context,
                                              std::move(sink), response);
  }

  template <typename Request, typename Response>
  grpc::ServerBidiReactor<Request, Response>* TwoWay(
      const char* method, Context* context,
      std::unique_ptr<Conversation<Request, Response>> (*open)(
          const CallContext&)) {
    std::unique_ptr<Ticket> ticket = Admit(method, true, *context);
    auto conversation = open(ticket->context());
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
    return CheckMessageSize(request, ticket.context().limits);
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
    return dispatcher().Unary(#Name, context, request, response,          \
                              &snakepit::Name);                           \
  }
#define SNAKEPIT_OUTGOING(Name)                                             \
  grpc::ServerWriteReactor<v1::Name##Response>* Name(                       \
      Dispatcher::Context* context, const v1::Name##Request* request)       \
      override {                                                            \
    return dispatcher().Outgoing(#Name, context, request, &snakepit::Name); \
  }
#define SNAKEPIT_INCOMING(Name)                                              \
  grpc::ServerReadReactor<v1::Name##Request>* Name(                          \
      Dispatcher::Context* context, v1::Name##Response* response) override { \
    return dispatcher().Incoming(#Name, context, response, &snakepit::Name); \
  }
#define SNAKEPIT_TWO_WAY(Name)                                          \
  grpc::ServerBidiReactor<v1::Name##Request, v1::Name##Response>* Name( \
      Dispatcher::Context* context) override {                          \
    return dispatcher().TwoWay(#Name, context, &snakepit::Name);        \
  }
// NOLINTEND(bugprone-macro-parentheses)

// What all services share. `Generated` is the class that protoc made.
template <typename Generated>
class GatedService : public Generated::CallbackService {
 public:
  explicit GatedService(Gate& gate) : dispatcher_(gate) {}

  static const char* Name() { return Generated::service_full_name(); }

 protected:
  Dispatcher& dispatcher() { return dispatcher_; }

 private:
  Dispatcher dispatcher_;
};

class SessionService final : public GatedService<v1::SessionService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_UNARY(CreateSession)
  SNAKEPIT_INCOMING(CreateSessionFromReplay)
  SNAKEPIT_UNARY(GetSession)
  SNAKEPIT_UNARY(ListSessions)
  SNAKEPIT_UNARY(DeleteSession)
  SNAKEPIT_UNARY(SubmitMoves)
  SNAKEPIT_UNARY(RunBot)
  SNAKEPIT_OUTGOING(WatchSession)
  SNAKEPIT_OUTGOING(GetReplay)
};

class BotService final : public GatedService<v1::BotService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_UNARY(ListBots)
  SNAKEPIT_UNARY(SuggestMove)
  SNAKEPIT_UNARY(GetLoop)
  SNAKEPIT_UNARY(CountLoops)
};

class EvaluationService final : public GatedService<v1::EvaluationService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_OUTGOING(Evaluate)
  SNAKEPIT_TWO_WAY(Play)
};

class AnalysisService final : public GatedService<v1::AnalysisService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_INCOMING(Summarize)
  SNAKEPIT_INCOMING(Compare)
  SNAKEPIT_INCOMING(Diagnose)
  SNAKEPIT_TWO_WAY(Trace)
  SNAKEPIT_INCOMING(Profile)
};

class TrainingService final : public GatedService<v1::TrainingService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_UNARY(PlanTraining)
  SNAKEPIT_OUTGOING(Train)
  SNAKEPIT_TWO_WAY(VectorEnvironment)
  SNAKEPIT_UNARY(Observe)
};

class BattleService final : public GatedService<v1::BattleService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_UNARY(ListBattleBots)
  SNAKEPIT_OUTGOING(RunBattles)
  SNAKEPIT_TWO_WAY(PlayBattles)
  SNAKEPIT_INCOMING(SummarizeBattles)
  SNAKEPIT_OUTGOING(TraceBattle)
};

// Makes each of some services, and gives their names for health checks.
template <typename... Services>
struct ServiceList {
  static std::vector<std::unique_ptr<grpc::Service>> Make(Gate& gate) {
    std::vector<std::unique_ptr<grpc::Service>> services;
    (services.push_back(std::make_unique<Services>(gate)), ...);
    return services;
  }
  static std::vector<const char*> Names() { return {Services::Name()...}; }
};

using AllServices =
    ServiceList<SessionService, BotService, EvaluationService, AnalysisService,
                TrainingService, BattleService>;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_SERVICES_H_
