// The cells that all tables of results share. A figure that is not known is
// "-".

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_CELLS_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_CELLS_H_

#include <chrono>
#include <functional>
#include <string>

#include "client/cli/base/text.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::cli {

// "1 seat" or "1,200 games".
std::string Plural(uint64_t count, absl::string_view thing);
// What verdicts call a bot: A to Z, then AA, AB and so on.
std::string BotLetters(uint32_t bot);

std::string OneDecimal(double number);
std::string Percent(double share);
// "+120" or "-35".
std::string EloText(double elo);
std::string Milliseconds(std::chrono::nanoseconds time);
std::string Mean(const v1::Distribution& values);

// "LOW to HIGH". `interval` must come straight from its message's getter.
std::string Range(
    const v1::Interval& interval,
    const std::function<std::string(double)>& format = OneDecimal);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_CELLS_H_
