#include "server/api/contests/contest_messages.h"

#include <optional>
#include <set>
#include <vector>

#include "server/api/battles/battle_messages.h"
#include "server/api/convert/game.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// For any message with a field `looks`.
template <typename Message>
void WriteLooks(const contests::Looks& looks, Message* message) {
  if (looks == contests::Looks()) return;
  message->mutable_looks()->set_color(looks.color);
  message->mutable_looks()->set_head(looks.head);
  message->mutable_looks()->set_tail(looks.tail);
}

// For a ContestEntry or a ContestSeat.
template <typename Message>
void WriteWho(const contests::Entry& entry, Message* message) {
  message->set_name(entry.shown_name);
  message->set_user(entry.user);
  WriteLooks(entry.looks, message);
  if (entry.built_in.empty()) return;
  message->mutable_built_in()->set_name(entry.built_in);
  message->mutable_built_in()->set_revision(entry.revision);
}

void WriteSoloFigures(const contests::SoloFigures& figures,
                      v1::SoloFigures* message) {
  message->set_filled(figures.filled);
  message->set_fill_rate(figures.fill_rate);
  Write(figures.fill_rate_interval, message->mutable_fill_rate_interval());
  message->set_apples(figures.apples);
  if (figures.apples_interval.has_value())
    Write(*figures.apples_interval, message->mutable_apples_interval());
  if (figures.steps.has_value()) message->set_steps(*figures.steps);
  if (figures.steps_interval.has_value())
    Write(*figures.steps_interval, message->mutable_steps_interval());
  message->set_forfeits(figures.forfeits);
}

void WriteLadderFigures(const contests::Row& row, v1::LadderFigures* message) {
  message->set_wins(row.record.wins);
  message->set_draws(row.record.draws);
  message->set_losses(row.record.losses);
  if (row.rating.elo.has_value()) message->set_elo(*row.rating.elo);
  if (row.rating.interval.has_value())
    Write(*row.rating.interval, message->mutable_elo_interval());
  message->set_missed_moves(row.missed_moves);
  if (row.elo_floor.has_value()) message->set_elo_floor(*row.elo_floor);
}

void WriteFinalFigures(const contests::FinalFigures& figures,
                       v1::FinalFigures* message) {
  message->set_wins(figures.record.wins);
  message->set_draws(figures.record.draws);
  message->set_losses(figures.record.losses);
  message->set_points(figures.points());
  message->set_forfeits(figures.forfeits);
  message->set_missed_moves(figures.missed_moves);
}

// For Standings or a Final.
template <typename Message>
void WriteRows(const CallContext& call, const contests::Scorebook& book,
               const std::vector<contests::Row>& rows, Message* message) {
  std::set<std::string> roster;
  if (call.is_organizer) roster = call.accounts.Roster();
  for (const contests::Row& row : rows) {
    WriteEntry(book, row, message->add_entries());
    roster.erase(row.entry->user);
  }
  for (const std::string& user : roster) message->add_users_without_entry(user);
}

void WriteContestAsOf(const CallContext& call, const contests::Scorebook& book,
                      const contests::Overview& overview,
                      v1::Contest* message) {
  message->mutable_settings()->ParseFromString(book.terms()->encoded);
  if (call.is_organizer) message->set_link(book.record().link);
  message->set_creation_time(book.record().creation_time);
  message->set_is_closed(overview.is_closed);
  message->set_entries(overview.rows);
  message->set_games(overview.games);
  message->set_live_games(overview.live_games);
}

}  // namespace

absl::StatusOr<std::shared_ptr<contests::Contest>> FindContest(
    const CallContext& call, const std::string& name_or_link) {
  return call.contests.Find(name_or_link, /*sees_all=*/!call.is_visitor());
}

absl::StatusOr<contests::Entrant> ReadEntrant(const CallContext& call,
                                              const v1::Entrant& message) {
  if (call.is_visitor())
    return absl::PermissionDeniedError("entering a contest needs a token");
  contests::Entrant entrant = {.owner = call.owner, .user = call.label};
  if (message.held_for().empty()) {
    ASSIGN_OR_RETURN(entrant.name, contests::CleanName(message.name(), "name"));
    if (call.owner.empty()) entrant.SetAnonymous(message.identity());
  } else {
    RETURN_IF_ERROR(call.CheckOrganizer());
    ASSIGN_OR_RETURN(const std::string user,
                     contests::CleanName(message.held_for(), "held_for"));
    entrant.SetHeldFor(user);
  }
  if (!message.built_in().attachments().empty())
    return InvalidField("built_in.attachments", "cannot be in a contest");
  const v1::Looks& looks = message.looks();
  RETURN_IF_ERROR(CheckLooks(looks));
  entrant.looks = {looks.color(), looks.head(), looks.tail()};
  return entrant;
}

void WriteContest(const CallContext& call, const contests::Scorebook& book,
                  v1::Contest* message) {
  WriteContestAsOf(call, book, book.overview(), message);
}

void WriteStandings(const CallContext& call, const contests::Scorebook& book,
                    const contests::Standings& standings,
                    v1::Standings* message) {
  WriteContestAsOf(call, book, standings.overview, message->mutable_contest());
  WriteRows(call, book, standings.rows, message);
  for (const contests::FinalStandings& final : standings.finals)
    WriteFinal(call, book, final, message->add_finals());
}

void WriteFinal(const CallContext& call, const contests::Scorebook& book,
                const contests::FinalStandings& final, v1::Final* message) {
  const contests::FinalRecord& record = *final.record;
  message->set_number(record.number);
  v1::FinalSettings* const settings = message->mutable_settings();
  settings->set_is_bracket(record.is_bracket);
  settings->set_games(record.games);
  settings->set_wait_seconds(record.wait_seconds);
  settings->set_games_at_once(record.games_at_once);
  message->set_state(final.is_finished      ? v1::FINAL_STATE_FINISHED
                     : record.is_called_off ? v1::FINAL_STATE_CALLED_OFF
                                            : v1::FINAL_STATE_RUNNING);
  message->set_games(final.games);
  message->set_planned_games(final.planned_games);
  if (final.waits_until.has_value())
    message->set_waits_until(*final.waits_until);
  WriteRows(call, book, final.rows, message);
  for (const contests::BracketTie& tie : final.ties) {
    v1::BracketTie* const written = message->add_ties();
    written->set_round(tie.round);
    written->mutable_entries()->Add(tie.entries.begin(), tie.entries.end());
    written->mutable_points()->Add(tie.points.begin(), tie.points.end());
    written->set_winner(tie.winner);
  }
}

void WriteAct(const contests::Act& act, v1::ContestAct* message) {
  message->set_time(act.time);
  message->set_organizer(act.organizer);
  message->set_description(act.description);
}

void WriteEntry(const contests::Scorebook& book, const contests::Row& row,
                v1::ContestEntry* message) {
  const contests::Entry& entry = *row.entry;
  message->set_id(entry.id);
  WriteWho(entry, message);
  message->set_creation_time(entry.creation_time);
  message->set_games(row.games);
  message->set_is_active(row.is_active);
  message->set_rank(row.rank);
  message->set_best_rank(row.best_rank);
  message->set_worst_rank(row.worst_rank);
  message->set_is_removed(row.is_removed);
  if (row.final.has_value()) {
    WriteFinalFigures(*row.final, message->mutable_final());
  } else if (book.settings().solo.has_value()) {
    WriteSoloFigures(row.solo, message->mutable_solo());
  } else {
    WriteLadderFigures(row, message->mutable_ladder());
  }
}

void WriteEntryAsBot(const contests::Scorebook& book, contests::EntryId id,
                     v1::BattleBot* message) {
  const auto entry = book.RowOf(id)->entry;
  const bool is_custom = entry->built_in.empty();
  message->mutable_spec()->set_name(is_custom ? entry->shown_name
                                              : entry->built_in);
  if (!is_custom) message->mutable_spec()->set_revision(entry->revision);
  message->set_is_custom(is_custom);
  WriteLooks(entry->looks, message);
}

void WriteContestGame(const contests::Scorebook& book,
                      const contests::GameRecord& game,
                      v1::ContestGame* message) {
  message->set_id(game.id);
  message->set_contest(book.terms()->name);
  message->set_final(game.final);
  message->set_is_sealed(book.IsSealed(game));
  for (size_t i = 0; i < game.entries.size(); ++i) {
    const auto entry = book.RowOf(game.entries[i])->entry;
    v1::ContestSeat* const seat = message->add_seats();
    seat->set_entry(entry->id);
    WriteWho(*entry, seat);
    if (game.seats.empty()) continue;
    const battle::SeatResult& result = game.seats[i];
    seat->set_place(result.place);
    seat->set_cause(ToProto(result.cause));
    seat->set_length(result.length);
    seat->set_has_forfeited(game.HasForfeited(i));
    if (result.missed.any()) {
      seat->mutable_missed_moves()->set_late(result.missed.late);
      seat->mutable_missed_moves()->set_failed(result.missed.failed);
    }
  }
  message->set_is_live(game.end_time == 0);
  if (message->is_live()) return;
  message->set_end_time(game.end_time);
  message->set_turns(game.seats.empty() ? game.score.steps : game.turns);
  if (game.seats.empty()) Write(game.score, message->mutable_score());
  message->set_has_replay(game.has_replay);
}

}  // namespace snakepit
