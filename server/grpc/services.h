// Binds each RPC to the function that serves it. Only listener.cc includes
// this.

#ifndef SNAKEPIT_SERVER_GRPC_SERVICES_H_
#define SNAKEPIT_SERVER_GRPC_SERVICES_H_

#include <memory>
#include <utility>
#include <vector>

#include "grpc/grpc.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/backup/backup_stream.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/call.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/sessions/session_calls.h"
#include "server/api/sessions/session_streams.h"
#include "server/api/training/training_calls.h"
#include "server/grpc/conversation_reactor.h"
#include "server/grpc/reactors.h"
#include "server/grpc/unary_call.h"
#include "snakepit/v1/analysis.grpc.pb.h"
#include "snakepit/v1/backup.grpc.pb.h"
#include "snakepit/v1/battles.grpc.pb.h"
#include "snakepit/v1/bots.grpc.pb.h"
#include "snakepit/v1/contests.grpc.pb.h"
#include "snakepit/v1/evaluation.grpc.pb.h"
#include "snakepit/v1/sessions.grpc.pb.h"
#include "snakepit/v1/training.grpc.pb.h"

namespace snakepit {

// What all services share. It takes each call through the gate, and starts the
// reactor for its kind of RPC. `Generated` is the class that protoc made, whose
// methods are replaced as its own raw callback variants would replace them.
template <typename Generated>
class GatedService : public Generated::Service {
 public:
  explicit GatedService(Gate& gate) : gate_(gate) {}

  static const char* Name() { return Generated::service_full_name(); }

 protected:
  using Bytes = grpc::ByteBuffer;
  using Context = grpc::CallbackServerContext;
  // Lets a method be bound by the initializer of a member.
  struct Binding {};

  template <typename Request, typename Response, typename Result>
  Binding BindUnary(const char* method,
                    Result (*handler)(const CallContext&, const Request&,
                                      Response&)) {
    auto* const serve = new grpc::internal::CallbackUnaryHandler<Bytes, Bytes>(
        [this, method, handler](Context* context, const Bytes* /*request*/,
                                Bytes* /*response*/) {
          return UnaryCall<Request, Response, Result>::Start(
              Admit(method, false, *context), context, handler);
        });
    serve->SetMessageAllocator(&allocator_);
    return Bind(method, serve);
  }

  template <typename Request, typename Response>
  Binding BindOutgoing(const char* method,
                       SourceOr<Response> (*open)(const CallContext&,
                                                  const Request&,
                                                  const Waker&)) {
    const auto start = [this, method, open](Context* context,
                                            const Bytes* request) {
      // gRPC would keep the bytes until the call ends, and never reads them.
      return SourceReactor<Request, Response>::Start(
          Admit(method, true, *context), *const_cast<Bytes*>(request), open);
    };
    return Bind(
        method,
        new grpc::internal::CallbackServerStreamingHandler<Bytes, Bytes>(
            start));
  }

  template <typename Request, typename Response>
  Binding BindIncoming(
      const char* method,
      std::unique_ptr<Sink<Request, Response>> (*open)(const CallContext&)) {
    const auto start = [this, method, open](Context* context, Bytes* response) {
      std::unique_ptr<Ticket> ticket = Admit(method, true, *context);
      auto sink = open(ticket->context());
      return new SinkReactor<Request, Response>(std::move(ticket), context,
                                                std::move(sink), *response);
    };
    return Bind(
        method,
        new grpc::internal::CallbackClientStreamingHandler<Bytes, Bytes>(
            start));
  }

  template <typename Request, typename Response>
  Binding BindTwoWay(const char* method,
                     std::unique_ptr<Conversation<Request, Response>> (*open)(
                         const CallContext&)) {
    const auto start = [this, method, open](Context* context) {
      std::unique_ptr<Ticket> ticket = Admit(method, true, *context);
      auto conversation = open(ticket->context());
      return ConversationReactor<Request, Response>::Start(
          std::move(ticket), std::move(conversation));
    };
    return Bind(method,
                new grpc::internal::CallbackBidiHandler<Bytes, Bytes>(start));
  }

 private:
  // gRPC takes over `handler`.
  Binding Bind(const char* method, grpc::internal::MethodHandler* handler) {
    const google::protobuf::ServiceDescriptor* const service =
        google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(
            Name());
    this->MarkMethodRawCallback(service->FindMethodByName(method)->index(),
                                handler);
    return {};
  }

  std::unique_ptr<Ticket> Admit(const char* method, bool is_stream,
                                Context& context) {
    Arrival arrival = {method, is_stream, context.peer()};
    const auto& headers = context.client_metadata();
    const auto found = headers.find("authorization");
    if (found == headers.end()) return gate_.Admit(std::move(arrival), "");
    // Unlike TryCancel, this tells the client why, and may outlive the context.
    grpc_call_ref(context.c_call());
    arrival.cancel = [call = std::shared_ptr<grpc_call>(context.c_call(),
                                                        grpc_call_unref)](
                         const absl::Status& why) {
      grpc_call_cancel_with_status(call.get(),
                                   static_cast<grpc_status_code>(why.code()),
                                   std::string(why.message()).c_str(), nullptr);
    };
    return gate_.Admit(std::move(arrival),
                       {found->second.data(), found->second.size()});
  }

  Gate& gate_;
  UnaryBuffers::Allocator allocator_;
};

// The RPC `Name` takes NameRequest, gives NameResponse, and is served by the
// function snakepit::Name.
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define SNAKEPIT_BIND(Kind, Name)                              \
  const Binding binding_of_##Name =                            \
      Bind##Kind<v1::Name##Request, v1::Name##Response>(#Name, \
                                                        &snakepit::Name);
#define SNAKEPIT_UNARY(Name) SNAKEPIT_BIND(Unary, Name)
#define SNAKEPIT_OUTGOING(Name) SNAKEPIT_BIND(Outgoing, Name)
#define SNAKEPIT_INCOMING(Name) SNAKEPIT_BIND(Incoming, Name)
#define SNAKEPIT_TWO_WAY(Name) SNAKEPIT_BIND(TwoWay, Name)
// NOLINTEND(bugprone-macro-parentheses)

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

class ContestService final : public GatedService<v1::ContestService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_UNARY(CreateContest)
  SNAKEPIT_UNARY(ListContests)
  SNAKEPIT_UNARY(CloseContest)
  SNAKEPIT_UNARY(DeleteContest)
  SNAKEPIT_TWO_WAY(SubmitEntry)
  SNAKEPIT_TWO_WAY(JoinLadder)
  SNAKEPIT_UNARY(GetStandings)
  SNAKEPIT_OUTGOING(WatchStandings)
  SNAKEPIT_UNARY(GetContestEntry)
  SNAKEPIT_UNARY(ListContestGames)
  SNAKEPIT_UNARY(GetContestReplay)
  SNAKEPIT_OUTGOING(WatchContestGame)
};

class BackupService final : public GatedService<v1::BackupService> {
 public:
  using GatedService::GatedService;

  SNAKEPIT_OUTGOING(GetBackup)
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
                TrainingService, BattleService, ContestService, BackupService>;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_SERVICES_H_
