// The line of JSON that shows a position to a bot that is a process.
// docs/writing-a-bot.md lists its keys.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_STATE_LINE_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_STATE_LINE_H_

#include <cstdint>
#include <string>

#include "snakepit/board.h"

namespace snakepit::cli {

// For exec:COMMAND. It ends in a line feed.
std::string StateLine(const client::Board& board, uint64_t bot_seed);

// For the runner of a bot.py, which works out the rest by itself.
std::string RunnerLine(const client::Board& board, uint64_t bot_seed,
                       bool is_first_move);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_STATE_LINE_H_
