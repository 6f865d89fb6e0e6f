// Results as JSON lines, which is the saved result file, and as CSV.
// docs/formats.md is the reference. No line includes its line feed.

#ifndef SNAKEPIT_CLIENT_CLI_RESULT_LINES_H_
#define SNAKEPIT_CLIENT_CLI_RESULT_LINES_H_

#include <string>

#include "snakepit/client.h"

namespace snakepit::cli {

// Of result files and of replays.
inline constexpr uint64_t kFormatVersion = 1;

// The optional parts of a game's line.
struct GameDetail {
  bool moves = false;
  bool apple_steps = false;
};

std::string JsonLine(const v1::Run& run);
std::string JsonLine(const v1::Run& run, const v1::GameResult& game,
                     GameDetail detail);
std::string JsonLine(const v1::Summary& summary);
// A whole replay file.
std::string JsonLine(const client::Replay& replay);

std::string CsvHeader(const v1::Run& run, GameDetail detail);
std::string CsvLine(const v1::Run& run, const v1::GameResult& game,
                    GameDetail detail);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_RESULT_LINES_H_
