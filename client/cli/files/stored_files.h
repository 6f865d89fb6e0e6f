// Reads result files and replays, and writes replays. docs/formats.md is the
// reference. Errors are INVALID_ARGUMENT, and name the file and the fault.

#ifndef SNAKEPIT_CLIENT_CLI_STORED_FILES_H_
#define SNAKEPIT_CLIENT_CLI_STORED_FILES_H_

#include <string>

#include "absl/status/statusor.h"
#include "snakepit/client.h"

namespace snakepit::cli {

inline constexpr size_t kMaxStoredBytes = size_t{4} << 30;

// Only the seeds and scores of its games. A last line that is cut off, as a
// killed run leaves it, is dropped with a warning.
absl::StatusOr<client::Results> ReadResultFile(const std::string& path);
// The same for the `text` that ReadTextFile gave for `path`.
absl::StatusOr<client::Results> ParseResults(const std::string& path,
                                             const std::string& text,
                                             bool with_apple_steps);

// Whether the moves fit is for the server to check.
absl::StatusOr<client::Replay> ReadReplayFile(const std::string& path);

// Its first steps, with no score to check them against.
client::Replay Beginning(const client::Replay& replay, uint64_t steps);

// Names the file in the server's complaint about its replay.
absl::Status AboutReplayFile(const std::string& path,
                             const absl::Status& status);

absl::Status WriteReplayFile(const std::string& path,
                             const client::Replay& replay);

// Refuses a path that holds something other than a web page. No input is one,
// so a page can never replace an input, however that was named.
absl::Status CheckPagePath(const std::string& path);
// Likewise keeps a replay from replacing a map, a model or a bot.
absl::Status CheckReplayPath(const std::string& path);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_STORED_FILES_H_
