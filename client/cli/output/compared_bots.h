// All that is printed of a comparison, in whichever format.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARED_BOTS_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARED_BOTS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/cli/output/cells.h"
#include "snakepit/v1/analysis.pb.h"

namespace snakepit::cli {

// A bot or a file that gave no results.
struct FailedBot {
  std::string name;
  absl::Status cause;
};

// Returns its line in a result file.
std::string FailureLine(const FailedBot& failed);

// Returns an error if any of `count` bots has failed. With several failures, it
// first prints each one's cause on standard error.
absl::Status ReportFailures(const std::vector<FailedBot>& failures,
                            size_t count);

// Bots are numbered as in the response, so the baseline is bot 0.
struct ComparedBots {
  // Returns the pairing of two different bots, given in either order.
  const v1::Pairing& PairingOf(uint32_t one, uint32_t other) const;
  // Returns "baseline", or whether the bot is "better" or "worse" than that, or
  // "no_difference" or "not_enough_data".
  std::string AgainstBaseline(uint32_t bot) const;
  // Returns whether some seeds are left out, since not all bots played them.
  bool IsPartial() const;

  std::vector<std::string> names;
  std::vector<v1::Run> runs;
  v1::CompareResponse response;
  std::vector<FailedBot> failures;
};

// For two bots: the differences, the verdict and the worst seeds. For more: a
// ranked table, with the verdicts against the baseline and between neighbours.
std::string ComparisonTable(const ComparedBots& compared);
// These two are for programs. docs/formats.md defines the keys.
std::string ComparisonJson(const ComparedBots& compared);
std::string ComparisonCsv(const ComparedBots& compared);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_COMPARED_BOTS_H_
