// Formats the comparison of two or more bots for people to read.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_TABLE_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_TABLE_H_

#include <string>
#include <vector>

#include "snakepit/v1/analysis.pb.h"

namespace snakepit::cli {

// For two bots: the differences, the verdict and the worst seeds. For more: a
// ranked table. `names` has one for each bot.
std::string ComparisonTable(const std::vector<std::string>& names,
                            const v1::Rules& rules,
                            const v1::CompareResponse& comparison);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_TABLE_H_
