#include "server/transport/methods.h"

#include <utility>

#include "server/api/analysis/analysis_calls.h"
#include "server/api/backup/backup_stream.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/improvement/improvement_calls.h"
#include "server/api/pages/page_calls.h"
#include "server/api/sessions/session_calls.h"
#include "server/api/sessions/session_streams.h"
#include "server/api/training/training_calls.h"
#include "server/transport/conversation_driver.h"
#include "server/transport/stream_drivers.h"
#include "server/transport/unary_driver.h"

namespace snakepit {
namespace {

// Each RPC has a request type of its own, in the file of its service.
template <typename Request>
const google::protobuf::MethodDescriptor* RpcThatTakes() {
  const auto& service = *Request::descriptor()->file()->service(0);
  int index = 0;
  while (service.method(index)->input_type() != Request::descriptor()) ++index;
  return service.method(index);
}

// The type of a function of api/ says which RPC it serves, and of which kind.
struct Table {
  template <typename Request, typename Response, typename Result>
  void Serve(Result (*handler)(const CallContext&, const Request&, Response&),
             Audience audience = Audience::kUsers) {
    Add<Request, UnaryDriver<Request, Response, Result>>(handler, audience);
  }

  template <typename Request, typename Response>
  void Serve(SourceOr<Response> (*open)(const CallContext&, const Request&,
                                        const Waker&),
             Audience audience = Audience::kUsers) {
    Add<Request, SourceDriver<Request, Response>>(open, audience);
  }

  template <typename Request, typename Response>
  void Serve(
      std::unique_ptr<Sink<Request, Response>> (*open)(const CallContext&)) {
    Add<Request, SinkDriver<Request, Response>>(open, Audience::kUsers);
  }

  template <typename Request, typename Response>
  void Serve(std::unique_ptr<Conversation<Request, Response>> (*open)(
                 const CallContext&),
             Audience audience = Audience::kUsers) {
    Add<Request, ConversationDriver<Request, Response>>(open, audience);
  }

  template <typename Request, typename Kind>
  void Add(auto function, Audience audience) {
    methods.push_back({RpcThatTakes<Request>(), audience, [function] {
                         return std::make_shared<Kind>(function);
                       }});
  }

  std::vector<Method> methods;
};

std::vector<Method> ListMethods() {
  constexpr Audience kVisitors = Audience::kVisitors;
  Table api;
  api.Serve(CreateSession);
  api.Serve(CreateSessionFromReplay);
  api.Serve(GetSession);
  api.Serve(ListSessions);
  api.Serve(DeleteSession);
  api.Serve(SubmitMoves);
  api.Serve(RunBot);
  api.Serve(WatchSession);
  api.Serve(GetReplay);

  api.Serve(ListBots, kVisitors);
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

  api.Serve(ListBattleBots, kVisitors);
  api.Serve(RunBattles);
  api.Serve(PlayBattles);
  api.Serve(SummarizeBattles);
  api.Serve(CompareBattles);
  api.Serve(TraceBattle);
  api.Serve(ImportBattle);

  api.Serve(TestBot);
  api.Serve(Tune);

  api.Serve(CreateContest);
  api.Serve(ListContests, kVisitors);
  api.Serve(CloseContest);
  api.Serve(CorrectContest);
  api.Serve(StartFinal);
  api.Serve(ListContestActs);
  api.Serve(DeleteContest);
  api.Serve(SubmitEntry);
  api.Serve(JoinLadder);
  api.Serve(GetStandings, kVisitors);
  api.Serve(WatchStandings, kVisitors);
  api.Serve(GetContestEntry, kVisitors);
  api.Serve(ListContestGames, kVisitors);
  api.Serve(GetContestReplay, kVisitors);
  api.Serve(WatchContestGame, kVisitors);

  api.Serve(GetBackup);

  api.Serve(ViewGame, kVisitors);
  return std::move(api.methods);
}

}  // namespace

const std::vector<Method>& AllMethods() {
  static const auto* const kMethods = new std::vector<Method>(ListMethods());
  return *kMethods;
}

}  // namespace snakepit
