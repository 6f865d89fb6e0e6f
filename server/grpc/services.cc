#include "server/grpc/services.h"

#include <forward_list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "grpc/grpc.h"
#include "grpcpp/impl/codegen/server_callback_handlers.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/backup/backup_stream.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/sessions/session_calls.h"
#include "server/api/sessions/session_streams.h"
#include "server/api/training/training_calls.h"
#include "server/grpc/conversation_reactor.h"
#include "server/grpc/reactors.h"
#include "server/grpc/unary_call.h"

namespace snakepit {
namespace {

using Bytes = grpc::ByteBuffer;
using Context = grpc::CallbackServerContext;
using google::protobuf::MethodDescriptor;
using grpc::internal::MethodHandler;
using grpc::internal::RpcMethod;
using grpc::internal::RpcServiceMethod;

// Stands in for the class that protoc makes, with methods that take bytes.
class RawService final : public grpc::Service {
 public:
  // gRPC takes over `handler`.
  void Add(const MethodDescriptor& rpc, RpcMethod::RpcType type,
           MethodHandler* handler) {
    paths_.push_front(
        absl::StrCat("/", rpc.service()->full_name(), "/", rpc.name()));
    auto* method = new RpcServiceMethod(paths_.front().c_str(), type, handler);
    method->SetServerApiType(RpcServiceMethod::ApiType::RAW_CALL_BACK);
    AddMethod(method);
  }

 private:
  std::forward_list<std::string> paths_;  // The methods point into them.
};

// Each RPC has a request type of its own, in the file of its service.
template <typename Request>
const MethodDescriptor& RpcThatTakes() {
  const auto& service = *Request::descriptor()->file()->service(0);
  int index = 0;
  while (service.method(index)->input_type() != Request::descriptor()) ++index;
  return *service.method(index);
}

template <typename Request>
std::unique_ptr<Ticket> Admit(Gate& gate, Context& context) {
  static const MethodDescriptor& rpc = RpcThatTakes<Request>();
  Arrival arrival = {rpc.name().c_str(),
                     rpc.client_streaming() || rpc.server_streaming(),
                     context.peer()};
  const auto& headers = context.client_metadata();
  const auto found = headers.find("authorization");
  if (found == headers.end()) return gate.Admit(std::move(arrival), "");
  // Unlike TryCancel, this tells the client why, and may outlive the context.
  grpc_call_ref(context.c_call());
  const std::shared_ptr<grpc_call> call(context.c_call(), grpc_call_unref);
  arrival.cancel = [call](const absl::Status& why) {
    grpc_call_cancel_with_status(call.get(),
                                 static_cast<grpc_status_code>(why.code()),
                                 std::string(why.message()).c_str(), nullptr);
  };
  return gate.Admit(std::move(arrival),
                    {found->second.data(), found->second.size()});
}

// The type of a function of api/ says which RPC it serves, and of which kind.
struct Binder {
  template <typename Request, typename Response, typename Result>
  void Serve(Result (*handler)(const CallContext&, const Request&, Response&)) {
    static UnaryBuffers::Allocator allocator;
    auto* const serve = new grpc::internal::CallbackUnaryHandler<Bytes, Bytes>(
        [gate = gate, handler](Context* context, const Bytes*, Bytes*) {
          return UnaryCall<Request, Response, Result>::Start(
              Admit<Request>(*gate, *context), context, handler);
        });
    serve->SetMessageAllocator(&allocator);
    Add(RpcThatTakes<Request>(), RpcMethod::NORMAL_RPC, serve);
  }

  template <typename Request, typename Response>
  void Serve(SourceOr<Response> (*open)(const CallContext&, const Request&,
                                        const Waker&)) {
    const auto start = [gate = gate, open](Context* context,
                                           const Bytes* request) {
      // gRPC would keep the bytes until the call ends, and never reads them.
      return SourceReactor<Request, Response>::Start(
          Admit<Request>(*gate, *context), *const_cast<Bytes*>(request), open);
    };
    Add(RpcThatTakes<Request>(), RpcMethod::SERVER_STREAMING,
        new grpc::internal::CallbackServerStreamingHandler<Bytes, Bytes>(
            start));
  }

  template <typename Request, typename Response>
  void Serve(
      std::unique_ptr<Sink<Request, Response>> (*open)(const CallContext&)) {
    const auto start = [gate = gate, open](Context* context, Bytes* response) {
      std::unique_ptr<Ticket> ticket = Admit<Request>(*gate, *context);
      auto sink = open(ticket->context());
      return new SinkReactor<Request, Response>(std::move(ticket), context,
                                                std::move(sink), *response);
    };
    Add(RpcThatTakes<Request>(), RpcMethod::CLIENT_STREAMING,
        new grpc::internal::CallbackClientStreamingHandler<Bytes, Bytes>(
            start));
  }

  template <typename Request, typename Response>
  void Serve(std::unique_ptr<Conversation<Request, Response>> (*open)(
      const CallContext&)) {
    const auto start = [gate = gate, open](Context* context) {
      std::unique_ptr<Ticket> ticket = Admit<Request>(*gate, *context);
      auto conversation = open(ticket->context());
      return ConversationReactor<Request, Response>::Start(
          std::move(ticket), std::move(conversation));
    };
    Add(RpcThatTakes<Request>(), RpcMethod::BIDI_STREAMING,
        new grpc::internal::CallbackBidiHandler<Bytes, Bytes>(start));
  }

  void Add(const MethodDescriptor& rpc, RpcMethod::RpcType type,
           MethodHandler* handler) {
    auto& service = services[rpc.service()->full_name()];
    if (service == nullptr) service = std::make_unique<RawService>();
    static_cast<RawService&>(*service).Add(rpc, type, handler);
  }

  Gate* gate;
  Services services = {};
};

}  // namespace

Services AllServices(Gate* gate) {
  Binder api = {gate};
  api.Serve(CreateSession);
  api.Serve(CreateSessionFromReplay);
  api.Serve(GetSession);
  api.Serve(ListSessions);
  api.Serve(DeleteSession);
  api.Serve(SubmitMoves);
  api.Serve(RunBot);
  api.Serve(WatchSession);
  api.Serve(GetReplay);

  api.Serve(ListBots);
  api.Serve(SuggestMove);
  api.Serve(GetLoop);
  api.Serve(CountLoops);

  api.Serve(Evaluate);
  api.Serve(Play);

  api.Serve(Summarize);
  api.Serve(Compare);
  api.Serve(Diagnose);
  api.Serve(Trace);
  api.Serve(Profile);

  api.Serve(PlanTraining);
  api.Serve(Train);
  api.Serve(VectorEnvironment);
  api.Serve(Observe);

  api.Serve(ListBattleBots);
  api.Serve(RunBattles);
  api.Serve(PlayBattles);
  api.Serve(SummarizeBattles);
  api.Serve(TraceBattle);
  api.Serve(ImportBattle);

  api.Serve(CreateContest);
  api.Serve(ListContests);
  api.Serve(CloseContest);
  api.Serve(CorrectContest);
  api.Serve(StartFinal);
  api.Serve(ListContestActs);
  api.Serve(DeleteContest);
  api.Serve(SubmitEntry);
  api.Serve(JoinLadder);
  api.Serve(GetStandings);
  api.Serve(WatchStandings);
  api.Serve(GetContestEntry);
  api.Serve(ListContestGames);
  api.Serve(GetContestReplay);
  api.Serve(WatchContestGame);

  api.Serve(GetBackup);
  return std::move(api.services);
}

}  // namespace snakepit
