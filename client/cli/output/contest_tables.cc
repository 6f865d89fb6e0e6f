#include "client/cli/output/contest_tables.h"

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "client/cli/base/text.h"
#include "client/cli/output/battle_table.h"
#include "client/cli/output/cells.h"
#include "client/cli/output/summary_table.h"
#include "snakepit/battle.h"
#include "snakepit/board.h"

namespace snakepit::cli {
namespace {

using Cells = std::vector<std::string>;

std::string ContestRules(const v1::ContestSettings& settings) {
  if (settings.has_ladder())
    return "ladder: " + DescribeRules(settings.ladder());
  return absl::StrCat("solo: ", DescribeRules(settings.solo().rules()), ", ",
                      Plural(settings.solo().games(), "game"), " an entry");
}

// Only the C library reads every form of TZ, as `date` does.
std::string LocalTime(std::time_t time,
                      const char* format = "%Y-%m-%d %H:%M:%S %Z") {
  std::ostringstream text;
  text << std::put_time(std::localtime(&time), format);
  return text.str();
}

std::string ContestState(const v1::Contest& contest) {
  if (contest.is_closed()) return "closed";
  if (!contest.settings().has_closing_time()) return "open";
  return LocalTime(contest.settings().closing_time(),
                   "open until %Y-%m-%d %H:%M %Z");
}

Cells SoloCells(const v1::SoloFigures& solo) {
  return {Percent(solo.fill_rate()),
          Range(solo.fill_rate_interval(), Percent),
          OneDecimal(solo.apples()),
          Range(solo.apples_interval()),
          solo.has_steps() ? OneDecimal(solo.steps()) : "-",
          Range(solo.steps_interval()),
          Grouped(solo.forfeits())};
}

Cells LadderCells(const v1::LadderFigures& ladder) {
  return {ladder.has_elo_floor() ? EloText(ladder.elo_floor()) : "-",
          ladder.has_elo() ? EloText(ladder.elo()) : "-",
          Range(ladder.elo_interval(), EloText),
          Grouped(ladder.wins()),
          Grouped(ladder.draws()),
          Grouped(ladder.losses()),
          Grouped(ladder.missed_moves())};
}

// For a ContestEntry or a ContestSeat. The server's own bots are named after
// themselves, and have no user.
template <typename Who>
std::string NameOf(const Who& who) {
  if (!who.has_built_in() || who.user().empty()) return who.name();
  const std::string& bot = who.built_in().name();
  return absl::StrCat(who.name(), " (built-in ", bot.substr(0, bot.find(':')),
                      ")");
}

std::string RankRange(const v1::ContestEntry& entry) {
  return entry.best_rank() == entry.worst_rank()
             ? ""
             : absl::StrCat(entry.best_rank(), "-", entry.worst_rank());
}

std::string FinalState(const v1::Final& final) {
  if (final.state() == v1::FINAL_STATE_FINISHED) return "finished";
  return absl::StrCat(
      final.state() == v1::FINAL_STATE_RUNNING ? "running" : "called off",
      ", after ", Grouped(final.games()), " of ",
      Plural(final.planned_games(), "game"));
}

std::string BracketTable(const v1::Final& final) {
  std::vector<Cells> rows = {{"round", "", "points", "", "winner"}};
  const auto name_of = [&](uint32_t id, const char* nobody) -> std::string {
    const auto entry =
        std::ranges::find(final.entries(), id, &v1::ContestEntry::id);
    return id == 0                          ? nobody
           : entry == final.entries().end() ? "(removed)"
                                            : entry->name();
  };
  for (const v1::BracketTie& tie : final.ties()) {
    if (tie.round() == 1 && tie.entries(1) == 0) continue;  // A bye.
    rows.push_back({absl::StrCat(tie.round()), name_of(tie.entries(0), "?"),
                    absl::StrCat(tie.points(0), " : ", tie.points(1)),
                    name_of(tie.entries(1), "?"), name_of(tie.winner(), "")});
  }
  return Columns(rows, "rrlll");
}

std::vector<v1::ContestSeat> SeatsByPlace(const v1::ContestGame& game) {
  std::vector<v1::ContestSeat> seats(game.seats().begin(), game.seats().end());
  std::ranges::stable_sort(seats, {}, &v1::ContestSeat::place);
  return seats;
}

// Is empty for a survivor.
std::string EndingOf(const v1::ContestSeat& seat) {
  if (seat.has_forfeited()) return "absent";
  if (seat.cause() == v1::DEATH_CAUSE_UNSPECIFIED) return "";
  return client::CauseName(seat.cause());
}

}  // namespace

std::string ContestHeading(const v1::Contest& contest) {
  const v1::ContestSettings& settings = contest.settings();
  const uint64_t entries = settings.entries_per_day();
  return Columns(
      {{"contest", absl::StrCat(settings.name(), ", ", ContestState(contest))},
       {"rules", ContestRules(settings)},
       {"limits",
        absl::StrCat(
            Grouped(uint64_t{settings.move_timeout_ms()}), " ms a move, ",
            Grouped(entries), entries == 1 ? " entry" : " entries",
            " a day for each user",
            settings.refuses_built_in() ? ", own bots only" : "",
            settings.one_entry_each() ? ", one ranked entry each" : "")}},
      "ll");
}

std::string ContestsTable(const std::vector<v1::Contest>& contests) {
  if (contests.empty()) return "There are no contests.\n";
  const bool has_links = !contests.front().link().empty();
  std::vector<Cells> rows = {{"contest", "state", "entries", "games", "rules",
                              has_links ? "link" : ""}};
  for (const v1::Contest& contest : contests) {
    rows.push_back({contest.settings().name(), ContestState(contest),
                    Grouped(uint64_t{contest.entries()}),
                    Grouped(contest.games()), ContestRules(contest.settings()),
                    contest.link()});
  }
  return Columns(rows, "llrrll");
}

std::string StandingsTable(const v1::Standings& standings) {
  const v1::ContestSettings& settings = standings.contest().settings();
  const std::string heading = ContestHeading(standings.contest());
  if (standings.entries().empty()) return heading + "\nNobody has entered.\n";
  std::vector<Cells> rows = {
      settings.has_solo()
          ? Cells{"rank", "could be", "name", "user", "games", "filled", "95%",
                  "apples", "95%", "steps", "95%", "forfeits"}
          : Cells{"rank", "could be", "name", "user", "games", "at least",
                  "Elo", "95%", "wins", "draws", "losses", "missed moves"}};
  bool has_ties = false;
  bool has_unplayed = false;
  for (const v1::ContestEntry& entry : standings.entries()) {
    const bool is_unfinished = entry.games() < settings.solo().games();
    Cells row = {entry.rank() == 0 ? "-" : absl::StrCat(entry.rank()),
                 RankRange(entry), NameOf(entry),
                 entry.user().empty() ? "(built in)" : entry.user(),
                 Grouped(entry.games()) + (is_unfinished ? "*" : "")};
    for (const std::string& cell : entry.has_solo()
                                       ? SoloCells(entry.solo())
                                       : LadderCells(entry.ladder())) {
      row.push_back(cell);
    }
    rows.push_back(row);
    has_ties |= !RankRange(entry).empty();
    has_unplayed |= is_unfinished;
  }
  return absl::StrCat(
      heading, "\n",
      Columns(rows, "rlll" + std::string(rows[0].size() - 4, 'r')),
      has_ties || has_unplayed || settings.has_ladder() ? "\n" : "",
      settings.has_ladder() ? "Entries are ranked by the Elo that they have at "
                              "least, once they have 30 games.\n"
                            : "",
      has_ties ? "An entry cannot be told apart from those at the ranks that "
                 "it could be.\n"
               : "",
      has_unplayed ? "* Games that have not been played count as lost.\n" : "",
      standings.users_without_entry().empty()
          ? ""
          : absl::StrCat(
                "\nWith no entry: ",
                OneLine(absl::StrJoin(standings.users_without_entry(), "; ")),
                "\n"),
      absl::StrJoin(standings.finals(), "",
                    [](std::string* text, const v1::Final& final) {
                      absl::StrAppend(text, "\n", FinalTable(final));
                    }));
}

std::string FinalTable(const v1::Final& final) {
  std::vector<Cells> rows = {{"rank", "name", "user", "points", "games", "wins",
                              "draws", "losses", "forfeits", "missed moves"}};
  for (const v1::ContestEntry& entry : final.entries()) {
    const v1::FinalFigures& figures = entry.final();
    rows.push_back({absl::StrCat(entry.rank()), NameOf(entry),
                    entry.user().empty() ? "(built in)" : entry.user(),
                    OneDecimal(figures.points()), Grouped(entry.games()),
                    Grouped(figures.wins()), Grouped(figures.draws()),
                    Grouped(figures.losses()), Grouped(figures.forfeits()),
                    Grouped(figures.missed_moves())});
  }
  const bool is_bracket = final.settings().is_bracket();
  return absl::StrCat(
      "Final ", final.number(), ", a ", is_bracket ? "bracket" : "round robin",
      " with ", final.settings().games(), " games a pair: ", FinalState(final),
      ".\n", final.has_waits_until() ? DescribeWait(final) + "\n" : "", "\n",
      is_bracket ? BracketTable(final) + "\n" : "",
      Columns(rows, "rllrrrrrrr"));
}

std::string DescribeWait(const v1::Final& final) {
  std::vector<std::string> away;
  for (const v1::ContestEntry& entry : final.entries())
    if (!entry.is_active() && !entry.user().empty())
      away.push_back(entry.user());
  return OneLine(absl::StrCat(
      LocalTime(final.waits_until(),
                "It waits for the absent until %Y-%m-%d %H:%M:%S %Z."),
      away.empty() ? "" : " Not connected: ", absl::StrJoin(away, "; ")));
}

std::string DescribeAct(const v1::ContestAct& act) {
  return OneLine(
      absl::StrCat(LocalTime(act.time()), "  ",
                   act.organizer().empty() ? "someone" : act.organizer(), " ",
                   act.description()));
}

std::string DescribeStanding(const v1::Standings& standings, uint32_t id) {
  const bool is_in_final =
      standings.contest().is_closed() && !standings.finals().empty() &&
      std::ranges::count(standings.finals().rbegin()->entries(), id,
                         &v1::ContestEntry::id) > 0;
  const auto& rows = is_in_final ? standings.finals().rbegin()->entries()
                                 : standings.entries();
  const auto entry = std::ranges::find(rows, id, &v1::ContestEntry::id);
  if (entry == rows.end())
    return absl::StrCat("A later entry has replaced entry ", id, ".");
  const auto ranked = std::ranges::count_if(
      rows, [](const auto& row) { return row.rank() != 0; });
  return absl::StrCat(
      Quoted(entry->name()), " (entry ", id, ") ",
      entry->rank() == 0
          ? "is not ranked yet"
          : absl::StrCat("has rank ", entry->rank(), " of ", ranked),
      is_in_final ? " in the final" : "", ", after ",
      Plural(entry->games(), "game"), ".");
}

std::string DescribeContestGame(const v1::ContestGame& game) {
  const std::string names = absl::StrJoin(
      SeatsByPlace(game), ", ",
      [](std::string* text, const v1::ContestSeat& seat) {
        if (seat.place() != 0) absl::StrAppend(text, seat.place(), ". ");
        absl::StrAppend(text, Printable(NameOf(seat)));
        if (const std::string ending = EndingOf(seat); !ending.empty())
          absl::StrAppend(text, " (", ending, ")");
      });
  if (game.is_live()) return names + ": live";
  if (game.has_score()) return names + ": " + DescribeScore(game.score());
  return names + "; " + Plural(game.turns(), "turn");
}

std::string DescribeOrigin(const v1::ContestGame& game) {
  const std::string users = absl::StrJoin(
      SeatsByPlace(game), " vs ",
      [](std::string* text, const v1::ContestSeat& seat) {
        text->append(seat.user().empty() ? "(built in)" : seat.user());
      });
  return OneLine(absl::StrCat(
      users, " in ", game.contest(),
      game.final() == 0 ? "" : absl::StrCat(", final ", game.final()),
      game.is_live() ? "" : ", " + LocalTime(game.end_time())));
}

std::string GameCsvRows(const v1::ContestGame& game) {
  using client::TextCell;
  const std::string time = absl::FormatTime(
      "%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(game.end_time()),
      absl::UTCTimeZone());
  std::string rows;
  for (int i = 0; i < game.seats_size(); ++i) {
    const v1::ContestSeat& seat = game.seats(i);
    const v1::Score& score = game.score();
    absl::StrAppend(
        &rows, TextCell(game.contest()), ",", game.id(), ",",
        game.final() == 0 ? "" : absl::StrCat(game.final()), ",", time, ",",
        game.turns(), ",", i, ",", seat.entry(), ",", TextCell(seat.name()),
        ",", TextCell(seat.user()), ",",
        game.has_score()
            ? absl::StrCat(",", client::OutcomeName(score.outcome()), ",",
                           score.apples(), ",")
            : absl::StrCat(
                  seat.place(), ",", EndingOf(seat), ",,",
                  seat.missed_moves().late() + seat.missed_moves().failed()),
        "\n");
  }
  return rows;
}

}  // namespace snakepit::cli
