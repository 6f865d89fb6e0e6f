// Formats the comparison of two or more bots for people to read.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_TABLE_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_TABLE_H_

#include <string>

#include "client/cli/output/compared_bots.h"

namespace snakepit::cli {

// For two bots: the differences, the verdict and the worst seeds. For more: a
// ranked table, with the verdicts against the baseline and between neighbours.
std::string ComparisonTable(const ComparedBots& compared);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_TABLE_H_
