#include "client/cli/base/exit_status.h"

#include <iostream>

#include "absl/strings/cord.h"

namespace snakepit::cli {
namespace {

// A payload marks it, since a server may send any code.
constexpr char kGatePayload[] = "snakepit/gate";

}  // namespace

absl::Status GateFailed(absl::string_view message) {
  absl::Status status = absl::AbortedError(message);
  status.SetPayload(kGatePayload, absl::Cord());
  return status;
}

int ExitStatusOf(const absl::Status& status) {
  if (status.ok()) return 0;
  if (status.GetPayload(kGatePayload).has_value()) return kExitGateFailed;
  const bool is_bad_input =
      absl::IsInvalidArgument(status) || absl::IsFailedPrecondition(status);
  return is_bad_input ? kExitBadUsage : kExitFailure;
}

absl::Status FlushOutput() {
  if (std::cout.flush()) return absl::OkStatus();
  return absl::DataLossError("cannot write to standard output");
}

}  // namespace snakepit::cli
