// The calls of ContestService.

#include <mutex>
#include <optional>
#include <utility>

#include "client/cpp/battle_seats.h"
#include "client/cpp/connection.h"
#include "client/cpp/play.h"
#include "server/base/status_macros.h"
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
  if (const auto* const custom = std::get_if<CustomBot>(&bot.bot)) {
    *entrant.mutable_looks() = custom->looks;
  } else {
    *entrant.mutable_built_in() = std::get<v1::BotSpec>(bot.bot);
  }
  return entrant;
}

// Notes what a SubmitEntryResponse or a JoinLadderResponse says of the entry.
template <typename Response>
void NoteEntry(const Response& response, const EntryObserver& observer,
               EntryReport& report) {
  if (response.has_contest()) report.contest = response.contest();
  if (!response.has_entry()) return;
  report.entry = response.entry();
  if (observer.on_entry) observer.on_entry(report.entry);
}

// Makes calls until one ends for another reason than a lost server. `play` is
// given a function to call once the server has accepted the entry.
template <typename Play>
absl::Status PlayThroughRestarts(const Connection& connection,
                                 const std::stop_token& stop, Play play) {
  RetryWindow retries(connection, stop);
  absl::Status status;
  do {
    status = play([&] {
      connection.has_begun_a_run = true;
      retries.Renew();
    });
  } while (retries.WaitToRetry(status));
  return status;
}

absl::Status SubmitOnce(const Connection& connection,
                        const v1::SubmitEntryRequest& first,
                        const CustomBot* custom, const EntryObserver& observer,
                        const std::function<void()>& on_accepted,
                        const std::stop_token& stop, EntryReport& report) {
  Call call(connection, stop);
  const auto stream = ContestStubOf(connection)->SubmitEntry(call.context());
  v1::SubmitEntryResponse news;
  const PlayChannel channel = {
      .read =
          [&](v1::PlayResponse& response) {
            if (!stream->Read(&news)) return false;
            NoteEntry(news, observer, report);
            response.mutable_turns()->Swap(news.mutable_turns());
            return true;
          },
      .write =
          [&](const v1::PlayRequest& answers) {
            v1::SubmitEntryRequest request;
            *request.mutable_answers() = answers.answers();
            return stream->Write(request);
          },
      .cancel = [&] { call.context()->TryCancel(); },
      .finish = [&] { return call.Result(stream->Finish()); }};
  stream->Write(first);
  v1::PlayResponse unused;
  if (!channel.read(unused)) return channel.finish();
  on_accepted();
  if (custom == nullptr) {
    while (channel.read(unused)) continue;
    return channel.finish();
  }
  const v1::ContestSettings settings = report.contest.settings();
  CustomBot bot = *custom;
  // The server times whole answers, so the last move must have time left.
  bot.look_ahead_time =
      std::chrono::microseconds(50 * uint64_t{settings.move_timeout_ms()});
  return AnswerTurns(channel, bot, settings.solo().rules(), observer.on_failure,
                     stop);
}

// A JoinLadder call. The thread that runs it reads, and the bot's thread
// writes.
class LadderCall {
 public:
  LadderCall(const Connection& connection, const std::stop_token& stop)
      : stop_(stop),
        call_(connection, stop),
        stream_(ContestStubOf(connection)->JoinLadder(call_.context())) {}

  // Adds to `games` for each that ends.
  absl::Status Run(const v1::JoinLadderRequest& first, const CustomBot* custom,
                   const EntryObserver& observer,
                   const std::function<void()>& on_accepted, uint64_t& games,
                   EntryReport& report) {
    const std::stop_callback on_stop(stop_, [&] { give_up_.request_stop(); });
    stream_->Write(first);
    bool is_between_games = true;
    for (v1::JoinLadderResponse news; stream_->Read(&news);) {
      if (news.has_contest()) {
        on_accepted();
        if (custom != nullptr)
          Seat(*custom, news.contest().settings().ladder());
      }
      for (v1::BattleTurn& turn : *news.mutable_turns()) {
        is_between_games = turn.is_over();
        if (seats_.has_value()) seats_->Assign(std::move(turn));
      }
      if (seats_.has_value()) seats_->HandOut();
      NoteEntry(news, observer, report);
      if (!news.has_result()) continue;
      ++games;
      const auto failure =
          seats_ ? seats_->TakeFailure(news.result().id()) : std::nullopt;
      if (failure && observer.on_failure) observer.on_failure(*failure);
      if (observer.on_game) observer.on_game(news.result());
    }
    if (!is_between_games) give_up_.request_stop();
    seats_.reset();
    const grpc::Status ending = stream_->Finish();
    return abort_reason_.ok() ? call_.Result(ending) : abort_reason_;
  }

 private:
  void Seat(CustomBot bot, const v1::BattleRules& rules) {
    // A ladder has one game at a time, so one thread does all the writing.
    bot.threads = 1;
    const auto send = [this](std::vector<v1::BattleAnswer> answers) {
      v1::JoinLadderRequest request;
      for (v1::BattleAnswer& answer : answers)
        request.mutable_answers()->Add(std::move(answer));
      stream_->Write(request);
    };
    const auto abort = [this](const absl::Status& reason) {
      abort_reason_ = reason;
      call_.context()->TryCancel();
    };
    seats_.emplace(std::move(bot), rules, BattleSeats::Outlet{send, abort},
                   give_up_.get_token());
  }

  const std::stop_token stop_;
  std::stop_source give_up_;
  Call call_;
  const std::unique_ptr<
      grpc::ClientReaderWriter<v1::JoinLadderRequest, v1::JoinLadderResponse>>
      stream_;
  absl::Status abort_reason_;  // Read only after the bot's thread has ended.
  std::optional<BattleSeats> seats_;
};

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

EntryReport Contests::Submit(const std::string& contest, const ContestBot& bot,
                             uint32_t resumed, const EntryObserver& observer,
                             const std::stop_token& stop) const {
  const auto* const custom = std::get_if<CustomBot>(&bot.bot);
  v1::SubmitEntryRequest first;
  v1::SubmitEntryStart& start = *first.mutable_start();
  *start.mutable_entrant() = EntrantOf(contest, bot);
  if (custom != nullptr) start.set_games_at_once(custom->games_at_once);
  EntryReport report;
  report.status =
      PlayThroughRestarts(*connection_, stop, [&](const auto& on_accepted) {
        start.set_resume_entry(report.entry.id() == 0 ? resumed
                                                      : report.entry.id());
        return SubmitOnce(*connection_, first, custom, observer, on_accepted,
                          stop, report);
      });
  return report;
}

EntryReport Contests::Join(const std::string& contest, const ContestBot& bot,
                           uint64_t games, const EntryObserver& observer,
                           const std::stop_token& stop) const {
  v1::JoinLadderRequest first;
  *first.mutable_start()->mutable_entrant() = EntrantOf(contest, bot);
  uint64_t played = 0;
  EntryReport report;
  report.status =
      PlayThroughRestarts(*connection_, stop, [&](const auto& on_accepted) {
        if (games != 0 && played >= games) return absl::OkStatus();
        first.mutable_start()->set_games(games == 0 ? 0 : games - played);
        return LadderCall(*connection_, stop)
            .Run(first, std::get_if<CustomBot>(&bot.bot), observer, on_accepted,
                 played, report);
      });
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
