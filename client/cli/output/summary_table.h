// Formats rules, scores and the summaries of runs for people to read.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_SUMMARY_TABLE_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_SUMMARY_TABLE_H_

#include <string>
#include <tuple>
#include <vector>

#include "client/cli/output/cells.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// "18x18, 3 apples, rival greedy": the size, and whatever is not the default.
std::string DescribeRules(const v1::Rules& rules);

// "hit_self, 41 apples, 1,203 steps".
std::string DescribeScore(const v1::Score& score);
// Its rules, seed and score, a line each.
std::string DescribeReplay(const client::Replay& replay);

// Sorts runs best first, as `compare` does.
std::tuple<double, double, double> RankKey(const v1::Summary& summary);

// Every figure of one run.
std::string SummaryTable(const client::RunReport& report);

// Returns a row for each of several runs under the same rules. `reports` must
// not be empty. Any further names are of bots that failed.
std::string OverviewTable(const std::vector<std::string>& names,
                          const std::vector<client::RunReport>& reports);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_SUMMARY_TABLE_H_
