#include "client/cli/output/contest_tables.h"

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/text.h"
#include "client/cli/output/battle_table.h"
#include "client/cli/output/summary_table.h"

namespace snakepit::cli {
namespace {

using Cells = std::vector<std::string>;

std::string ContestRules(const v1::ContestSettings& settings) {
  if (settings.has_ladder())
    return "ladder: " + DescribeRules(settings.ladder());
  return absl::StrCat("solo: ", DescribeRules(settings.solo().rules()), ", ",
                      Plural(settings.solo().games(), "game"), " an entry");
}

std::string ContestState(const v1::Contest& contest) {
  if (contest.is_closed()) return "closed";
  if (!contest.settings().has_closing_time()) return "open";
  // Only the C library reads every form of TZ, as `date` does.
  const std::time_t closing_time = contest.settings().closing_time();
  std::ostringstream text;
  text << std::put_time(std::localtime(&closing_time),
                        "open until %Y-%m-%d %H:%M %Z");
  return text.str();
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

}  // namespace

std::string ContestHeading(const v1::Contest& contest) {
  const v1::ContestSettings& settings = contest.settings();
  const uint64_t entries = settings.entries_per_day();
  return Columns(
      {{"contest", absl::StrCat(settings.name(), ", ", ContestState(contest))},
       {"rules", ContestRules(settings)},
       {"limits", absl::StrCat(Grouped(uint64_t{settings.move_timeout_ms()}),
                               " ms a move, ", Grouped(entries),
                               entries == 1 ? " entry" : " entries",
                               " a day for each user")}},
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
      has_unplayed ? "* Games that have not been played count as lost.\n" : "");
}

std::string DescribeStanding(const v1::Standings& standings, uint32_t id) {
  const auto entry =
      std::ranges::find(standings.entries(), id, &v1::ContestEntry::id);
  if (entry == standings.entries().end())
    return absl::StrCat("A later entry has replaced entry ", id, ".");
  const auto ranked = std::ranges::count_if(
      standings.entries(), [](const auto& row) { return row.rank() != 0; });
  return absl::StrCat(
      Quoted(entry->name()), " (entry ", id, ") ",
      entry->rank() == 0
          ? "is not ranked yet"
          : absl::StrCat("has rank ", entry->rank(), " of ", ranked),
      ", after ", Plural(entry->games(), "game"), ".");
}

std::string DescribeContestGame(const v1::ContestGame& game) {
  std::vector<v1::ContestSeat> seats(game.seats().begin(), game.seats().end());
  std::ranges::stable_sort(seats, {}, &v1::ContestSeat::place);
  const std::string names = absl::StrJoin(
      seats, ", ", [](std::string* text, const v1::ContestSeat& seat) {
        if (seat.place() != 0) absl::StrAppend(text, seat.place(), ". ");
        absl::StrAppend(text, Printable(NameOf(seat)));
        if (seat.cause() != v1::DEATH_CAUSE_UNSPECIFIED)
          absl::StrAppend(text, " (", client::CauseName(seat.cause()), ")");
      });
  if (game.is_live()) return names + ": live";
  if (game.has_score()) return names + ": " + DescribeScore(game.score());
  return names + "; " + Plural(game.turns(), "turn");
}

}  // namespace snakepit::cli
