// Formats a comparison for programs to read. docs/formats.md defines the keys.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_DATA_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_DATA_H_

#include <string>

#include "client/cli/output/compared_bots.h"

namespace snakepit::cli {

// Returns one object, on one line.
std::string ComparisonJson(const ComparedBots& compared);

// Returns a heading, and then a row for each bot, best first.
std::string ComparisonCsv(const ComparedBots& compared);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARISON_DATA_H_
