// Reads and writes result files and replays, as the `snakepit` command does.
// docs/formats.md defines both formats.
//
//   absl::StatusOr<Replay> replay = ReadReplayFile("lost.json");
//   if (replay.ok()) std::cout << client.Diagnose(*replay)->cause();

#ifndef SNAKEPIT_FORMATS_H_
#define SNAKEPIT_FORMATS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/client.h"

namespace snakepit::client {

// The `format_version` of the result files and replays that are written.
inline constexpr uint64_t kFormatVersion = 1;
// Larger files are refused.
inline constexpr size_t kMaxStoredBytes = size_t{4} << 30;

// Reading. A file may be UTF-8 or UTF-16, with any kind of line end. Errors are
// INVALID_ARGUMENT, and name the file and the fault.

struct ReadResultsOptions {
  // Whether to keep the step of each apple, where the file has them.
  bool apple_steps = false;
  // Called if the last line is cut off, as a killed run leaves it. That line is
  // left out.
  std::function<void()> on_cut_off = {};
};

// Returns the run and its games as they are stored. Client::Summarize and
// Client::Compare check their scores against any moves. A file with no games,
// or with several runs, is an error.
absl::StatusOr<Results> ReadResultFile(const std::string& path,
                                       const ReadResultsOptions& options = {});
// Does the same for a file's `text` in UTF-8. Errors call it `name`.
absl::StatusOr<Results> ParseResults(const std::string& name,
                                     const std::string& text,
                                     const ReadResultsOptions& options = {});
// Does the same for a file that may hold the runs of several bots.
absl::StatusOr<std::vector<Results>> ParseRuns(
    const std::string& name, const std::string& text,
    const ReadResultsOptions& options = {});

// Both are required. An error from either ends the reading, and is its result.
template <typename Run, typename Game>
struct HandlersOf {
  // Called before the first game of each run that has games.
  std::function<absl::Status(const Run&)> on_run;
  std::function<absl::Status(const Game&)> on_game;
};
using ResultHandlers = HandlersOf<v1::Run, v1::GameResult>;

// Reads a file of one or more runs game by game, and keeps none in memory.
absl::Status ScanResultFile(const std::string& path,
                            const ResultHandlers& handlers,
                            const ReadResultsOptions& options = {});

// Returns the replay as it is stored. Client::Diagnose checks that its moves
// lead to its score.
absl::StatusOr<Replay> ReadReplayFile(const std::string& path);
// Does the same for a file's `text` in UTF-8. Errors call it `name`.
absl::StatusOr<Replay> ParseReplay(const std::string& name,
                                   const std::string& text);

// Reads a position to start from, which is spelled as a run's `rules.start`.
// Its size is left unset, and its errors name only the fault.
absl::StatusOr<v1::Position> ParseStart(const std::string& text);

// Writing. A regular file holds either its old content or all of the new,
// whatever happens. Errors are UNAVAILABLE, and name the file.

// The optional parts of a game's line.
struct GameDetail {
  bool moves = false;
  bool apple_steps = false;
};

// Writes a whole result file: the run, its games and their summary.
absl::Status WriteResultFile(const std::string& path, const Results& results,
                             const v1::Summary& summary,
                             GameDetail detail = {});
// Writes a replay that `snakepit replay`, `watch` and `why` can open.
absl::Status WriteReplayFile(const std::string& path, const Replay& replay);

// These return single lines of a result file, without the line feed, so that
// games can be written as they end. The run comes first and the summary last.
std::string JsonLine(const v1::Run& run);
std::string JsonLine(const v1::Run& run, const v1::GameResult& game,
                     GameDetail detail = {});
std::string JsonLine(const v1::Summary& summary);
// Returns the one line of a replay file.
std::string JsonLine(const Replay& replay);

// These return the lines of a table of games, which is for spreadsheets and
// cannot be read back.
std::string CsvHeader(const v1::Run& run, GameDetail detail = {});
std::string CsvLine(const v1::Run& run, const v1::GameResult& game,
                    GameDetail detail = {});

}  // namespace snakepit::client

#endif  // SNAKEPIT_FORMATS_H_
