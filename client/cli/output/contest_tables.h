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

// The heading, and a row for each entry.
std::string StandingsTable(const v1::Standings& standings);

// Where one entry stands, in a sentence.
std::string DescribeStanding(const v1::Standings& standings, uint32_t id);

// How a game went: "hit_self, 41 apples, 1,203 steps" after its entry's name,
// or the entries of a battle by place.
std::string DescribeContestGame(const v1::ContestGame& game);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_CONTEST_TABLES_H_
