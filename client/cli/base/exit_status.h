// Turns the way in which a command ended into the exit status of `snakepit`.

#ifndef SNAKEPIT_CLIENT_CLI_BASE_EXIT_STATUS_H_
#define SNAKEPIT_CLIENT_CLI_BASE_EXIT_STATUS_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace snakepit::cli {

inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadUsage = 2;
inline constexpr int kExitGateFailed = 3;

// Returns the error of a command that did its work, but whose result fails a
// gate that was asked for, such as --fail-if-worse.
absl::Status GateFailed(absl::string_view message);

// Returns 0 for OK, kExitGateFailed for GateFailed, kExitBadUsage for
// INVALID_ARGUMENT and FAILED_PRECONDITION, and else kExitFailure.
int ExitStatusOf(const absl::Status& status);

// Flushes standard output, and fails if anything written to it was lost. A
// command that prints as it works should call this as it goes, and stop.
absl::Status FlushOutput();

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BASE_EXIT_STATUS_H_
