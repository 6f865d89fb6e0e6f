// What the commands add to the library's result files and replays, which
// snakepit/formats.h reads and writes: warnings, and checks of output paths.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_STORED_FILES_H_
#define SNAKEPIT_CLIENT_CLI_FILES_STORED_FILES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/client.h"
#include "snakepit/formats.h"

namespace snakepit::cli {

// Returns the games in a result file, many times faster than reading them
// would. Gives 0 for a file that cannot be read, or only once, as a pipe.
uint64_t CountStoredGames(const std::string& path);

// Returns options for reading the result file at `path` that warn on standard
// error if its last line is cut off.
client::ReadResultsOptions WarnIfCutOff(const std::string& path);

// Returns the replay's first `steps`, with no score to check them against.
client::Replay FirstSteps(const client::Replay& replay, uint64_t steps);

// Adds the file's name to the server's refusal of a game that it holds.
// Returns any other status as it is.
absl::Status BlameReplayFile(const std::string& path,
                             const absl::Status& status);

// Returns a name such as "2-search", which is safe whatever the label holds.
std::string FolderOfBot(size_t index, const std::string& label);

// The functions below fail with INVALID_ARGUMENT.

absl::Status CreateFolder(const std::string& path);

// Checks that --html would replace nothing but a web page. No input is a web
// page, so a page can never replace an input, however that was named.
absl::Status CheckPagePath(const std::string& path);
// Checks likewise that --out would not replace a map, a model or a bot.
absl::Status CheckReplayPath(const std::string& path);
// Checks that --move-request would replace nothing but such a request.
absl::Status CheckMoveRequestPath(const std::string& path);
// Checks that --log would replace nothing but a log that Snakepit wrote.
absl::Status CheckLogPath(const std::string& path);
// Checks also that the folder of --out exists. For a game that a person plays
// or watches, a typing error should show beforehand, and not cost its replay.
absl::Status CheckPlaceForReplay(const std::string& path);
// Checks only that.
absl::Status CheckFolderOfOutput(const std::string& path);

// Returns the files with such endings in and below a folder, in order, or just
// the path if it is no folder. Fails if there are none.
absl::StatusOr<std::vector<std::string>> FilesIn(
    const std::string& path, const std::vector<std::string>& endings);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_STORED_FILES_H_
