// Drives every call as the drivers do, but without a transport, and only for a
// while.

#include <array>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <semaphore>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/backup/backup_stream.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/improvement/improvement_calls.h"
#include "server/api/sessions/session_calls.h"
#include "server/api/sessions/session_streams.h"
#include "server/api/training/training_calls.h"
#include "server/app/server_state.h"
#include "server/base/log.h"
#include "server/base/sha256.h"
#include "server/contests/contests.h"
#include "server/runtime/await.h"
#include "tests/fuzz/targets.h"

namespace snakepit::fuzz {
namespace {

using Messages = std::span<const std::string>;

// How often a call is asked to go on before it is dropped.
constexpr int kMaxRounds = 20;

bool AlwaysPause() { return true; }

bool Passes(const absl::Status& status) {
  Require(!absl::IsInternal(status) && !absl::IsUnknown(status),
          "an error names the client's fault");
  return status.ok();
}

// A session's id cannot be guessed, so "live" stands for that of a new one.
template <typename Request>
Request Parse(const CallContext& call, const std::string& bytes) {
  Request request;
  if (!request.ParseFromString(bytes)) request.Clear();
  if constexpr (requires { request.session_id(); }) {
    if (request.session_id() == "live") {
      v1::CreateSessionRequest create;
      create.set_seed(1);
      v1::CreateSessionResponse created;
      Require((*CreateSession(call, create, created))(AlwaysPause).ok(),
              "a session can be created");
      request.set_session_id(created.session().id());
    }
  }
  return request;
}

template <typename Request, typename Response>
void Drive(absl::Status (*serve)(const CallContext&, const Request&, Response&),
           const CallContext& call, Messages messages) {
  Response response;
  Passes(serve(call, Parse<Request>(call, messages[0]), response));
}

template <typename Request, typename Response>
void Drive(absl::StatusOr<Work> (*serve)(const CallContext&, const Request&,
                                         Response&),
           const CallContext& call, Messages messages) {
  const auto request = Parse<Request>(call, messages[0]);
  Response response;
  const absl::StatusOr<Work> work = serve(call, request, response);
  if (!Passes(work.status()) || *work == nullptr) return;
  for (int round = 0; round < kMaxRounds; ++round) {
    const absl::StatusOr<Progress> progress = (*work)(AlwaysPause);
    if (!Passes(progress.status()) || *progress == Progress::kDone) return;
  }
}

template <typename Request, typename Response>
void Drive(SourceOr<Response> (*open)(const CallContext&, const Request&,
                                      const Waker&),
           const CallContext& call, Messages messages) {
  const auto source = open(call, Parse<Request>(call, messages[0]), [] {});
  if (!Passes(source.status())) return;
  for (int round = 0; round < kMaxRounds; ++round) {
    Response response;
    const absl::StatusOr<Pulled> pulled = (*source)->Pull(response);
    if (!Passes(pulled.status()) || *pulled == Pulled::kEnd) return;
  }
}

template <typename Request, typename Response>
void Drive(std::unique_ptr<Sink<Request, Response>> (*open)(const CallContext&),
           const CallContext& call, Messages messages) {
  const auto sink = open(call);
  for (const std::string& bytes : messages) {
    const auto request = Parse<Request>(call, bytes);
    if (!Passes(sink->Push(request))) return;
    absl::StatusOr<Progress> progress = Progress::kPaused;
    while (progress.ok() && *progress == Progress::kPaused)
      progress = sink->Digest(request, AlwaysPause);
    if (!Passes(progress.status())) return;
  }
  Response response;
  for (int round = 0; round < kMaxRounds; ++round) {
    const absl::StatusOr<Progress> progress = sink->End(response, AlwaysPause);
    if (!Passes(progress.status()) || *progress == Progress::kDone) return;
  }
}

template <typename Request, typename Response>
void Drive(std::unique_ptr<Conversation<Request, Response>> (*open)(
               const CallContext&),
           const CallContext& call, Messages messages) {
  const auto conversation = open(call);
  const auto wakes = std::make_shared<std::counting_semaphore<>>(0);
  conversation->SetWaker([wakes] { wakes->release(); });
  const auto run = [queue = conversation->queue()](auto step) {
    return queue == nullptr ? step() : Await(*queue, step);
  };
  const auto falls_silent = [&] {
    for (int round = 0; round < kMaxRounds; ++round) {
      Response response;
      const auto spoke =
          run([&] { return conversation->Speak(response, AlwaysPause); });
      if (!Passes(spoke.status()) || *spoke == Reply::kEnd) return false;
      if (*spoke == Reply::kNothing) return true;
    }
    return false;
  };
  for (const std::string& bytes : messages) {
    const auto request = Parse<Request>(call, bytes);
    if (!Passes(run([&] { return conversation->Hear(request); })) ||
        !falls_silent()) {
      return;
    }
  }
  run([&] { conversation->HearEnd(); });
  for (int round = 0; round < kMaxRounds && falls_silent(); ++round) {
    Require(wakes->try_acquire_for(std::chrono::seconds(20)),
            "a conversation ends after its client's side");
  }
}

using Driver = void (*)(const CallContext&, Messages);

template <auto Handler>
void DriverOf(const CallContext& call, Messages messages) {
  Drive(Handler, call, messages);
}

Driver FindDriver(const std::string& name) {
  // Overloaded with the function that does the counting.
  constexpr absl::StatusOr<Work> (*kCountLoops)(
      const CallContext&, const v1::CountLoopsRequest&,
      v1::CountLoopsResponse&) = CountLoops;
  static const auto* const kDrivers = new std::map<std::string, Driver>{
      {"CloseContest", DriverOf<CloseContest>},
      {"Compare", DriverOf<Compare>},
      {"CompareBattles", DriverOf<CompareBattles>},
      {"CorrectContest", DriverOf<CorrectContest>},
      {"CountLoops", DriverOf<kCountLoops>},
      {"CreateContest", DriverOf<CreateContest>},
      {"CreateSession", DriverOf<CreateSession>},
      {"CreateSessionFromReplay", DriverOf<CreateSessionFromReplay>},
      {"DeleteContest", DriverOf<DeleteContest>},
      {"DeleteSession", DriverOf<DeleteSession>},
      {"Diagnose", DriverOf<Diagnose>},
      {"Evaluate", DriverOf<Evaluate>},
      {"GetBackup", DriverOf<GetBackup>},
      {"GetContestEntry", DriverOf<GetContestEntry>},
      {"GetContestReplay", DriverOf<GetContestReplay>},
      {"GetLoop", DriverOf<GetLoop>},
      {"GetReplay", DriverOf<GetReplay>},
      {"GetSession", DriverOf<GetSession>},
      {"GetStandings", DriverOf<GetStandings>},
      {"ImportBattle", DriverOf<ImportBattle>},
      {"JoinLadder", DriverOf<JoinLadder>},
      {"ListBattleBots", DriverOf<ListBattleBots>},
      {"ListBots", DriverOf<ListBots>},
      {"ListContestActs", DriverOf<ListContestActs>},
      {"ListContestGames", DriverOf<ListContestGames>},
      {"ListContests", DriverOf<ListContests>},
      {"ListSessions", DriverOf<ListSessions>},
      {"Observe", DriverOf<Observe>},
      {"PlanTraining", DriverOf<PlanTraining>},
      {"Play", DriverOf<Play>},
      {"PlayBattles", DriverOf<PlayBattles>},
      {"Profile", DriverOf<Profile>},
      {"RunBattles", DriverOf<RunBattles>},
      {"RunBot", DriverOf<RunBot>},
      {"StartFinal", DriverOf<StartFinal>},
      {"SubmitEntry", DriverOf<SubmitEntry>},
      {"SubmitMoves", DriverOf<SubmitMoves>},
      {"SuggestMove", DriverOf<SuggestMove>},
      {"Summarize", DriverOf<Summarize>},
      {"SummarizeBattles", DriverOf<SummarizeBattles>},
      {"TestBot", DriverOf<TestBot>},
      {"Trace", DriverOf<Trace>},
      {"TraceBattle", DriverOf<TraceBattle>},
      {"Train", DriverOf<Train>},
      {"Tune", DriverOf<Tune>},
      {"VectorEnvironment", DriverOf<VectorEnvironment>},
      {"WatchContestGame", DriverOf<WatchContestGame>},
      {"WatchSession", DriverOf<WatchSession>},
      {"WatchStandings", DriverOf<WatchStandings>}};
  const auto found = kDrivers->find(name);
  return found == kDrivers->end() ? nullptr : found->second;
}

ServerState& SmallServer() {
  static const std::unique_ptr<ServerState> kState = [] {
    SetLeastSeverity(Severity::kError);
    // Starts OpenSSL first, so that at exit it outlives the workers.
    Sha256("");
    ServerOptions options;
    // Keeps out what is valid but slow.
    options.limits.max_request_memory_mib = 2;
    return *ServerState::Start(options);
  }();
  return *kState;
}

// Makes the contest "ladder", and the contest "solo" with one lost game.
void HoldContests(const CallContext& call) {
  std::array<v1::CreateContestRequest, 2> requests;
  requests[0].mutable_settings()->set_name("ladder");
  requests[0].mutable_settings()->mutable_ladder()->set_max_turns(20);
  requests[0].mutable_settings()->mutable_built_in()->add_bots()->set_name(
      "random");
  requests[1].mutable_settings()->set_name("solo");
  requests[1].mutable_settings()->mutable_solo()->set_games(2);
  requests[1].mutable_settings()->mutable_built_in();
  for (const v1::CreateContestRequest& request : requests) {
    v1::CreateContestResponse response;
    Require((*CreateContest(call, request, response))(AlwaysPause).ok(),
            "a contest can be created");
  }
  v1::SubmitEntryRequest entry;
  entry.mutable_start()->mutable_entrant()->set_contest("solo");
  entry.mutable_start()->mutable_entrant()->set_name("first");
  Drive(SubmitEntry, call, std::array{entry.SerializeAsString()});
}

}  // namespace

void Requests(absl::string_view input) {
  const std::vector<std::string> parts = absl::StrSplit(input, kSeparator);
  const Driver driver = FindDriver(parts.front());
  if (driver == nullptr || parts.size() < 2) return;
  const auto ticket = SmallServer().gate().Admit({"Fuzz", true, ""}, "");
  const CallContext& call = ticket->context();
  if (absl::StrContains(input, "solo") || absl::StrContains(input, "ladder"))
    HoldContests(call);
  driver(call, std::span(parts).subspan(1));
  for (const auto& session : call.sessions.List("", "", 10))
    Require(call.sessions.Remove("", session->id()).ok(), "it is removed");
  for (const auto& contest : call.contests.List())
    Require(call.contests.Delete(*contest).ok(), "it is deleted");
}

}  // namespace snakepit::fuzz
