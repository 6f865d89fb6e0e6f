// Formats contests, their standings and their games for people to read.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_CONTEST_TABLES_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_CONTEST_TABLES_H_

#include <string>
#include <vector>

#include "snakepit/v1/contests.pb.h"

namespace snakepit::cli {

// Its name, rules, limits and state, a line each.
std::string ContestHeading(const v1::Contest& contest);

std::string ContestsTable(const std::vector<v1::Contest>& contests);

// The heading, a row for each entry, and any finals.
std::string StandingsTable(const v1::Standings& standings);
// Its state, its table, and any bracket.
std::string FinalTable(const v1::Final& final);

// Says until when a final waits, and who is not connected.
std::string DescribeWait(const v1::Final& final);

// As a line of the contest's log.
std::string DescribeAct(const v1::ContestAct& act);

// Where one entry stands, in a sentence. If it is in the last final, then
// there.
std::string DescribeStanding(const v1::Standings& standings, uint32_t id);

// How a game went: "hit_self, 41 apples, 1,203 steps" after its entry's name,
// or the entries of a battle by place.
std::string DescribeContestGame(const v1::ContestGame& game);

// Its users in that order, its contest, and when it ended.
std::string DescribeOrigin(const v1::ContestGame& game);

// The heading of a list of games in CSV, and a game's row for each seat.
inline constexpr char kGamesCsvHeader[] =
    "contest,game,final,time,turns,seat,entry,name,user,place,ending,apples,"
    "missed_moves\n";
std::string GameCsvRows(const v1::ContestGame& game);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_CONTEST_TABLES_H_
