// The calls of ContestService.

#include <optional>
#include <type_traits>
#include <utility>

#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "client/cpp/exchange.h"
#include "client/cpp/identity.h"
#include "snakepit/contests.h"
#include "snakepit/v1/contests.grpc.pb.h"

namespace snakepit::client {
namespace {

using ContestStub = v1::ContestService::Stub;

std::unique_ptr<ContestStub> ContestStubOf(const Connection& connection) {
  return v1::ContestService::NewStub(connection.channel);
}

template <typename Request>
Request RequestAbout(const std::string& contest) {
  Request request;
  request.set_contest(contest);
  return request;
}

template <typename Request, typename Response>
absl::StatusOr<Response> AskContests(
    const Connection& connection,
    grpc::Status (ContestStub::*method)(grpc::ClientContext*, const Request&,
                                        Response*),
    const Request& request) {
  return Call(connection).Unary(ContestStubOf(connection), method, request);
}

v1::Entrant EntrantOf(const std::string& contest, const ContestBot& bot) {
  auto entrant = RequestAbout<v1::Entrant>(contest);
  entrant.set_name(bot.name);
  if (bot.is_held) entrant.set_held_for(bot.name);
  entrant.set_identity(UserIdentity() + bot.origin);
  if (const auto* const custom = std::get_if<CustomBot>(&bot.bot)) {
    *entrant.mutable_looks() = custom->looks;
  } else {
    *entrant.mutable_built_in() = std::get<v1::BotSpec>(bot.bot);
  }
  return entrant;
}

// Plays an entry, of either kind, until a call ends for another reason than a
// lost server. `next_start` gives each call's first message, or none if there
// is nothing left to play.
template <typename Game, typename Request, typename Response>
void PlayEntry(const Connection& connection,
               std::unique_ptr<grpc::ClientReaderWriter<Request, Response>> (
                   ContestStub::*method)(grpc::ClientContext*),
               const std::function<std::optional<Request>()>& next_start,
               const ContestBot& bot, const EntryObserver& observer,
               const std::stop_token& stop, EntryReport& report) {
  constexpr bool kIsLadder = std::is_same_v<Game, OpenBattle>;
  const auto stub = ContestStubOf(connection);
  RetryWindow retries(connection, stop);
  const auto add_bot = [&](CustomBot custom, Exchange<Game>& exchange) {
    const v1::ContestSettings& settings = report.contest.settings();
    if constexpr (kIsLadder) {
      exchange.AddBot(0, std::move(custom), settings.ladder());
    } else {
      // The server times whole answers, so the last move must have time left.
      custom.look_ahead_time =
          std::chrono::microseconds(50 * uint64_t{settings.move_timeout_ms()});
      exchange.AddBot(0, std::move(custom), settings.solo().rules());
    }
  };
  const auto follow = [&](Exchange<Game>& exchange, const Response& news) {
    if (news.has_contest()) {
      connection.has_begun_a_run = true;
      retries.Renew();
      report.contest = news.contest();
      if (const auto* const custom = std::get_if<CustomBot>(&bot.bot))
        add_bot(*custom, exchange);
    }
    if (news.has_entry()) {
      report.entry = news.entry();
      while (const auto failure = exchange.TakeAnyFailure())
        if (observer.on_failure) observer.on_failure(*failure);
      if (observer.on_entry) observer.on_entry(report.entry);
    }
    if constexpr (kIsLadder) {
      if (news.has_result() && observer.on_game)
        observer.on_game(news.result());
    }
    if (!news.notice().empty() && observer.on_notice)
      observer.on_notice(news.notice());
    return absl::OkStatus();
  };
  do {
    report.status = absl::OkStatus();
    const std::optional<Request> first = next_start();
    if (!first.has_value()) return;
    Call call(connection, stop);
    Exchange<Game> exchange(stop);
    report.status = exchange.Run(call, *(*stub.*method)(call.context()), *first,
                                 std::bind_front(follow, std::ref(exchange)));
  } while (retries.WaitToRetry(report.status));
}

}  // namespace

Contests::Contests(const Client& client) : connection_(client.connection_) {}

absl::StatusOr<v1::Contest> Contests::Create(
    const v1::ContestSettings& settings) const {
  v1::CreateContestRequest request;
  *request.mutable_settings() = settings;
  ASSIGN_OR_RETURN(
      const auto response,
      AskContests(*connection_, &ContestStub::CreateContest, request));
  return response.contest();
}

absl::StatusOr<std::vector<v1::Contest>> Contests::List() const {
  ASSIGN_OR_RETURN(const auto response,
                   AskContests(*connection_, &ContestStub::ListContests,
                               v1::ListContestsRequest()));
  return std::vector(response.contests().begin(), response.contests().end());
}

absl::StatusOr<v1::Contest> Contests::Close(const std::string& contest) const {
  ASSIGN_OR_RETURN(const auto response,
                   AskContests(*connection_, &ContestStub::CloseContest,
                               RequestAbout<v1::CloseContestRequest>(contest)));
  return response.contest();
}

absl::Status Contests::Delete(const std::string& contest) const {
  return AskContests(*connection_, &ContestStub::DeleteContest,
                     RequestAbout<v1::DeleteContestRequest>(contest))
      .status();
}

absl::StatusOr<v1::CorrectContestResponse> Contests::Correct(
    const v1::CorrectContestRequest& request) const {
  return AskContests(*connection_, &ContestStub::CorrectContest, request);
}

absl::StatusOr<v1::Final> Contests::StartFinal(
    const v1::StartFinalRequest& request) const {
  ASSIGN_OR_RETURN(
      const auto response,
      AskContests(*connection_, &ContestStub::StartFinal, request));
  return response.final();
}

absl::StatusOr<std::vector<v1::ContestAct>> Contests::ListActs(
    const std::string& contest) const {
  ASSIGN_OR_RETURN(
      const auto response,
      AskContests(*connection_, &ContestStub::ListContestActs,
                  RequestAbout<v1::ListContestActsRequest>(contest)));
  return std::vector(response.acts().begin(), response.acts().end());
}

EntryReport Contests::Submit(const std::string& contest, const ContestBot& bot,
                             uint32_t resumed, const EntryObserver& observer,
                             const std::stop_token& stop) const {
  const auto* const custom = std::get_if<CustomBot>(&bot.bot);
  v1::SubmitEntryRequest first;
  v1::SubmitEntryStart& start = *first.mutable_start();
  *start.mutable_entrant() = EntrantOf(contest, bot);
  if (custom != nullptr) start.set_games_at_once(custom->games_at_once);
  EntryReport report;
  PlayEntry<OpenSoloGame, v1::SubmitEntryRequest>(
      *connection_, &ContestStub::SubmitEntry,
      [&] {
        start.set_resume_entry(report.entry.id() == 0 ? resumed
                                                      : report.entry.id());
        return first;
      },
      bot, observer, stop, report);
  return report;
}

EntryReport Contests::Join(const std::string& contest, const ContestBot& bot,
                           uint64_t games, const EntryObserver& observer,
                           const std::stop_token& stop) const {
  v1::JoinLadderRequest first;
  *first.mutable_start()->mutable_entrant() = EntrantOf(contest, bot);
  uint64_t played = 0;
  EntryReport report;
  EntryObserver counting = observer;
  counting.on_game = [&](const v1::ContestGame& game) {
    ++played;
    if (observer.on_game) observer.on_game(game);
  };
  PlayEntry<OpenBattle, v1::JoinLadderRequest>(
      *connection_, &ContestStub::JoinLadder,
      [&] {
        first.mutable_start()->set_games(games == 0 ? 0 : games - played);
        return games != 0 && played == games ? std::nullopt
                                             : std::optional(first);
      },
      bot, counting, stop, report);
  return report;
}

absl::StatusOr<v1::Standings> Contests::GetStandings(
    const std::string& contest) const {
  ASSIGN_OR_RETURN(const auto response,
                   AskContests(*connection_, &ContestStub::GetStandings,
                               RequestAbout<v1::GetStandingsRequest>(contest)));
  return response.standings();
}

absl::Status Contests::WatchStandings(
    const std::string& contest,
    const std::function<void(const v1::Standings&)>& on_standings,
    const std::stop_token& stop) const {
  Call call(*connection_, stop);
  const auto stream =
      ContestStubOf(*connection_)
          ->WatchStandings(call.context(),
                           RequestAbout<v1::WatchStandingsRequest>(contest));
  for (v1::WatchStandingsResponse news; stream->Read(&news);)
    on_standings(news.standings());
  return call.Result(stream->Finish());
}

absl::StatusOr<v1::GetContestEntryResponse> Contests::GetEntry(
    const std::string& contest, uint32_t entry) const {
  auto request = RequestAbout<v1::GetContestEntryRequest>(contest);
  request.set_entry(entry);
  return AskContests(*connection_, &ContestStub::GetContestEntry, request);
}

absl::StatusOr<v1::ListContestGamesResponse> Contests::ListGames(
    const v1::ListContestGamesRequest& request) const {
  return AskContests(*connection_, &ContestStub::ListContestGames, request);
}

absl::StatusOr<v1::GetContestReplayResponse> Contests::GetReplay(
    const std::string& contest, uint64_t game) const {
  auto request = RequestAbout<v1::GetContestReplayRequest>(contest);
  request.set_game(game);
  return AskContests(*connection_, &ContestStub::GetContestReplay, request);
}

absl::Status Contests::WatchGame(
    const std::string& contest, uint64_t game,
    const std::function<void(const v1::WatchContestGameResponse&)>& on_news,
    const std::stop_token& stop) const {
  auto request = RequestAbout<v1::WatchContestGameRequest>(contest);
  request.set_game(game);
  Call call(*connection_, stop);
  const auto stream =
      ContestStubOf(*connection_)->WatchContestGame(call.context(), request);
  for (v1::WatchContestGameResponse news; stream->Read(&news);) on_news(news);
  return call.Result(stream->Finish());
}

}  // namespace snakepit::client
