// The flags --out and --resume, and the result file that they name.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_OUT_FILE_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_OUT_FILE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag.h"
#include "client/cpp/base/text_file.h"

namespace snakepit::cli {

// Games are added as they end, so that a stopped run loses none. Nothing is
// written before the run has shown itself to be the file's own.
class OutFile {
 public:
  void AddTo(std::vector<Flag>& flags);

  bool is_wanted() const { return path_.has_value(); }
  const std::string& path() const { return *path_; }

  // Returns the text to resume from, which is empty if there is none. Refuses
  // to replace a file unless it holds results, or a tuning, with `end_mark` in
  // its last line.
  absl::StatusOr<std::string> Open(
      absl::string_view opening = R"({"type":"run")",
      absl::string_view end_mark = R"("partial":false)");
  // Keeps that text up to that many games, and ignores the lines that repeat
  // it.
  void KeepGames(absl::string_view text, uint64_t games);

  void AddLine(const std::string& line);
  // Fails if anything was not written.
  absl::Status Flush();

 private:
  FlagText path_;
  bool resumes_ = false;
  std::string kept_;
  uint64_t games_to_skip_ = 0;
  std::string unwritten_;
  client::File file_;
};

// Returns whether the text of a result file has a whole line of a game.
bool HasGames(absl::string_view text);

// Makes a run's refusal to resume the fault of the command line.
absl::Status BlameResume(const OutFile& out, const absl::Status& status);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_OUT_FILE_H_
