// Prints the runs of `eval` on standard output, in any of its formats.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_RUN_PRINTER_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_RUN_PRINTER_H_

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "client/cli/output/compared_bots.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/formats.h"

namespace snakepit::cli {

// A single run is printed as it is played. Several wait in a temporary file, so
// that Finish can print the best first.
class RunPrinter {
 public:
  enum class Format : uint8_t { kTable, kJsonl, kCsv };

  RunPrinter(Format format, client::GameDetail detail, bool has_several_runs);

  // Also gives `keep` each line of a result file, in the order of play.
  void CopyTo(std::function<void(const std::string&)> keep) {
    keep_ = std::move(keep);
  }

  // Tables call the run `label`.
  void BeginRun(const std::string& label, const v1::Run& run);
  void AddGame(const v1::GameResult& game);
  void EndRun(const v1::Summary& summary,
              const client::MoveTimes& move_times = {});
  // Adds a row for a bot whose run never began.
  void AddFailure(FailedBot failed) { failures_.push_back(std::move(failed)); }

  // Returns whether Flush would write to standard output.
  bool has_lines_to_print() const {
    return !has_several_runs_ && !unwritten_.empty();
  }
  // Writes out the games so far. Fails if any output has been lost.
  absl::Status Flush();
  // Prints all that is left.
  absl::Status Finish();

 private:
  struct PrintedRun {
    std::string label;
    client::RunReport report;
    // Where its lines are in `waiting_`.
    uint64_t first_byte = 0;
    uint64_t bytes = 0;
  };

  bool wants_json() const { return format_ == Format::kJsonl || keep_; }
  void AddJson(const std::string& line);
  void AddLine(const std::string& line);
  absl::Status PrintWaitingLines(const PrintedRun& run);
  void PrintFailure(const FailedBot& failed, const std::string& heading) const;

  const Format format_;
  const client::GameDetail detail_;
  const bool has_several_runs_;
  std::function<void(const std::string&)> keep_;
  std::vector<PrintedRun> runs_;
  std::vector<FailedBot> failures_;
  std::set<std::pair<std::string, std::string>> bots_and_names_;
  std::string row_start_;  // Of each row of the latest run.
  std::string unwritten_;
  client::File waiting_;
  uint64_t waiting_bytes_ = 0;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_RUN_PRINTER_H_
