// The unary calls of ContestService.

#include "server/api/contests/contest_calls.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "server/access/token_file.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/contests/contest_messages.h"
#include "server/api/contests/contest_settings.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

using contests::Contest;
using contests::Scorebook;

// Returns Work that runs `step` on the contest of that name.
template <typename Step>
absl::StatusOr<Work> OnContest(const CallContext& call, const std::string& name,
                               Step step) {
  ASSIGN_OR_RETURN(std::shared_ptr<Contest> contest, FindContest(call, name));
  return Once([contest, step] { return step(*contest); });
}

// Returns the row with its ranks and rating, if it is in the standings.
const contests::Row& Ranked(const contests::Row& row,
                            const contests::Standings& standings) {
  const auto ranked =
      std::ranges::find(standings.rows, row.entry->id,
                        [](const auto& other) { return other.entry->id; });
  return ranked == standings.rows.end() ? row : *ranked;
}

absl::StatusOr<contests::Correction> ReadCorrection(
    const CallContext& call, const v1::CorrectContestRequest& request,
    const contests::Terms& terms) {
  if (request.has_settings()) {
    ASSIGN_OR_RETURN(contests::NewTerms wanted,
                     ReadSettingsChange(request.settings(), terms));
    return contests::Correction(std::move(wanted));
  }
  if (const auto& wanted = request.rename_entry(); request.has_rename_entry())
    return contests::Correction(
        contests::Renaming{wanted.entry(), wanted.name()});
  if (const auto& wanted = request.remove_entry(); request.has_remove_entry())
    return contests::Correction(
        contests::Removal{wanted.entry(), wanted.undo()});
  if (!request.has_bar_user()) return InvalidField("correction", "is required");
  const v1::UserBar& wanted = request.bar_user();
  return contests::Correction(
      contests::Bar{wanted.user(), wanted.undo(),
                    call.accounts.Roster().contains(
                        FoldName(absl::StripAsciiWhitespace(wanted.user())))});
}

contests::FinalPlan ReadFinalPlan(const v1::StartFinalRequest& request) {
  contests::FinalPlan plan;
  const v1::FinalSettings& given = request.settings();
  plan.settings.is_bracket = given.is_bracket();
  if (given.has_games()) plan.settings.games = given.games();
  if (given.has_wait_seconds())
    plan.settings.wait_seconds = given.wait_seconds();
  plan.settings.games_at_once = given.games_at_once();
  if (request.has_top()) plan.top = request.top();
  plan.entries.assign(request.entries().begin(), request.entries().end());
  plan.held_for.assign(request.held_for().begin(), request.held_for().end());
  return plan;
}

void WriteOrigin(const v1::ContestGame& game, v1::ReplayOrigin* origin) {
  origin->set_contest(game.contest());
  origin->set_game(game.id());
  origin->set_time(absl::FormatTime("%Y-%m-%dT%H:%M:%SZ",
                                    absl::FromUnixSeconds(game.end_time()),
                                    absl::UTCTimeZone()));
  for (const v1::ContestSeat& seat : game.seats()) {
    origin->add_entries(seat.name());
    origin->add_users(seat.user());
  }
}

absl::Status WriteSoloReplay(const Scorebook& book, contests::GameRecord game,
                             v1::GetContestReplayResponse& response) {
  const Setup& setup = *book.settings().solo;
  ASSIGN_OR_RETURN(const Match match,
                   Match::Start({setup.rules, std::nullopt}, game.seed, {}));
  WriteReplayHeader(setup, game.seed, match.game().position(), game.score,
                    response.mutable_header());
  response.mutable_header()->set_rules_version(book.record().rules_version);
  response.mutable_moves()->set_moves(std::move(game.moves[kPlayer]));
  response.mutable_moves()->set_rival_moves(std::move(game.moves[kRival]));
  return absl::OkStatus();
}

void WriteLadderReplay(const Scorebook& book, contests::GameRecord game,
                       v1::BattleReplay* replay) {
  replay->set_rules_version(book.record().rules_version);
  Write(RulesOf(game, book.settings()), replay->mutable_rules());
  replay->set_seed(game.seed);
  for (size_t i = 0; i < game.seats.size(); ++i) {
    v1::BattleReplaySeat* const seat = replay->add_seats();
    WriteEntryAsBot(book, game.entries[i], seat->mutable_bot());
    seat->set_moves(std::move(game.moves[i]));
    seat->set_place(game.seats[i].place);
    if (game.seats[i].missed.any())
      Write(game.seats[i].missed, seat->mutable_missed_moves());
  }
}

absl::Status ListGamesOf(const Scorebook& book,
                         const v1::ListContestGamesRequest& request,
                         v1::ListContestGamesResponse& response) {
  const auto page_size = static_cast<int>(PageSize(request.page_size()));
  const contests::EntryId entry = request.entry();
  if (entry != 0) {
    RETURN_IF_ERROR(book.RowOf(entry).status());
  }
  // One more than a page shows where the next begins.
  contests::ContestDatabase::Filter filter = {.entry = entry,
                                              .count = page_size + 1};
  if (request.page_token().empty()) {
    for (const auto& feed : book.LiveGames()) {
      if (response.live_games_size() == page_size) break;
      if (entry == 0 || std::ranges::count(feed->start().entries, entry) > 0)
        WriteContestGame(book, feed->start(), response.add_live_games());
    }
  } else if (!absl::SimpleAtoi(request.page_token(), &filter.last)) {
    return InvalidField("page_token",
                        absl::StrCat("is ", Quote(request.page_token()),
                                     ", which no page gave"));
  }
  ASSIGN_OR_RETURN(const auto games, book.ReadGames(filter));
  for (const contests::GameRecord& game : games) {
    if (response.games_size() == page_size) {
      response.set_next_page_token(absl::StrCat(game.id));
    } else {
      WriteContestGame(book, game, response.add_games());
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Work> CreateContest(const CallContext& call,
                                   const v1::CreateContestRequest& request,
                                   v1::CreateContestResponse& response) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  return Once([&]() -> absl::Status {
    ASSIGN_OR_RETURN(contests::ContestRecord record,
                     ReadContestSettings(request.settings()));
    ASSIGN_OR_RETURN(const auto contest,
                     call.contests.Create(std::move(record)));
    WriteContest(call, contest->book(), response.mutable_contest());
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> CloseContest(const CallContext& call,
                                  const v1::CloseContestRequest& request,
                                  v1::CloseContestResponse& response) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  return OnContest(call, request.contest(), [&](Contest& contest) {
    RETURN_IF_ERROR(call.contests.Close(contest, call.label));
    WriteContest(call, contest.book(), response.mutable_contest());
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> CorrectContest(const CallContext& call,
                                    const v1::CorrectContestRequest& request,
                                    v1::CorrectContestResponse& response) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  return OnContest(
      call, request.contest(), [&](Contest& contest) -> absl::Status {
        ASSIGN_OR_RETURN(
            const contests::Act act,
            call.contests.Correct(contest, call.label, [&](const auto& terms) {
              return ReadCorrection(call, request, terms);
            }));
        // So that whoever reads the standings next finds the ratings corrected
        // too.
        contest.book().UpdateStandings(/*has_time=*/true);
        WriteContest(call, contest.book(), response.mutable_contest());
        if (!act.description.empty()) WriteAct(act, response.mutable_act());
        return absl::OkStatus();
      });
}

absl::StatusOr<Work> StartFinal(const CallContext& call,
                                const v1::StartFinalRequest& request,
                                v1::StartFinalResponse& response) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  return OnContest(call, request.contest(), [&](Contest& contest) {
    RETURN_IF_ERROR(
        call.contests.StartFinal(contest, call.label, ReadFinalPlan(request)));
    const auto standings = contest.book().UpdateStandings(/*has_time=*/false);
    WriteFinal(call, contest.book(), standings->finals.back(),
               response.mutable_final());
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> ListContestActs(const CallContext& call,
                                     const v1::ListContestActsRequest& request,
                                     v1::ListContestActsResponse& response) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  return OnContest(
      call, request.contest(), [&](Contest& contest) -> absl::Status {
        ASSIGN_OR_RETURN(const auto acts, contest.book().ReadActs());
        for (const contests::Act& act : acts)
          WriteAct(act, response.add_acts());
        return absl::OkStatus();
      });
}

absl::StatusOr<Work> DeleteContest(const CallContext& call,
                                   const v1::DeleteContestRequest& request,
                                   v1::DeleteContestResponse& /*response*/) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  return OnContest(call, request.contest(), [&](Contest& contest) {
    return call.contests.Delete(contest);
  });
}

absl::StatusOr<Work> ListContests(const CallContext& call,
                                  const v1::ListContestsRequest& /*request*/,
                                  v1::ListContestsResponse& response) {
  return Once([&] {
    for (const std::shared_ptr<Contest>& contest : call.contests.List()) {
      if (call.is_visitor() && !contest->book().terms()->is_public) continue;
      v1::Contest message;
      WriteContest(call, contest->book(), &message);
      if (message.settings().has_solo()) {
        v1::Rules* const rules =
            message.mutable_settings()->mutable_solo()->mutable_rules();
        rules->clear_walls();
        rules->clear_start();
      }
      // A copy, which unlike `message` does not keep the memory of the walls.
      *response.add_contests() = message;
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> GetStandings(const CallContext& call,
                                  const v1::GetStandingsRequest& request,
                                  v1::GetStandingsResponse& response) {
  return OnContest(call, request.contest(), [&](Contest& contest) {
    Scorebook& book = contest.book();
    WriteStandings(call, book, *book.UpdateStandings(/*has_time=*/false),
                   response.mutable_standings());
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> GetContestEntry(const CallContext& call,
                                     const v1::GetContestEntryRequest& request,
                                     v1::GetContestEntryResponse& response) {
  return OnContest(
      call, request.contest(), [&](Contest& contest) -> absl::Status {
        constexpr size_t kMaxHistory = 1000;
        Scorebook& book = contest.book();
        ASSIGN_OR_RETURN(const contests::Row row, book.RowOf(request.entry()));
        const auto standings = book.UpdateStandings(/*has_time=*/false);
        WriteContest(call, book, response.mutable_contest());
        WriteEntry(book, Ranked(row, *standings), response.mutable_entry());
        for (const auto& other : book.HistoryOf(*row.entry, kMaxHistory))
          WriteEntry(book, Ranked(other, *standings), response.add_history());
        return absl::OkStatus();
      });
}

absl::StatusOr<Work> ListContestGames(
    const CallContext& call, const v1::ListContestGamesRequest& request,
    v1::ListContestGamesResponse& response) {
  return OnContest(call, request.contest(), [&](Contest& contest) {
    return ListGamesOf(contest.book(), request, response);
  });
}

absl::StatusOr<Work> GetContestReplay(
    const CallContext& call, const v1::GetContestReplayRequest& request,
    v1::GetContestReplayResponse& response) {
  return OnContest(
      call, request.contest(), [&](Contest& contest) -> absl::Status {
        const Scorebook& book = contest.book();
        ASSIGN_OR_RETURN(contests::GameRecord game,
                         book.ReadReplay(request.game()));
        WriteContestGame(book, game, response.mutable_game());
        if (book.settings().solo.has_value()) {
          WriteOrigin(response.game(),
                      response.mutable_header()->mutable_origin());
          return WriteSoloReplay(book, std::move(game), response);
        }
        WriteOrigin(response.game(),
                    response.mutable_battle()->mutable_origin());
        WriteLadderReplay(book, std::move(game), response.mutable_battle());
        return absl::OkStatus();
      });
}

}  // namespace snakepit
