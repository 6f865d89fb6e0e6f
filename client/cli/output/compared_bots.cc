#include "client/cli/output/compared_bots.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cpp/formats/json_values.h"

namespace snakepit::cli {
namespace {

std::string FailureText(const FailedBot& failed) {
  const absl::string_view cause =
      absl::StripTrailingAsciiWhitespace(failed.cause.message());
  return absl::StrContains(cause, failed.name)
             ? std::string(cause)
             : absl::StrCat(Quoted(failed.name), ": ", cause);
}

}  // namespace

std::string FailureLine(const FailedBot& failed) {
  return client::Dump({{"type", "failure"},
                       {"name", failed.name},
                       {"error", std::string(failed.cause.message())}});
}

absl::Status ReportFailures(const std::vector<FailedBot>& failures,
                            size_t count) {
  if (failures.empty()) return absl::OkStatus();
  if (count == 1) return failures.front().cause;
  const absl::StatusCode code = failures.front().cause.code();
  if (failures.size() == 1) return {code, FailureText(failures.front())};
  for (const FailedBot& failed : failures)
    std::cerr << Printable(FailureText(failed)) << '\n';
  return {code, absl::StrCat(failures.size(), " of ", count,
                             " failed, for the reasons above")};
}

const v1::Pairing& ComparedBots::PairingOf(uint32_t one, uint32_t other) const {
  for (const v1::Pairing& pairing : response.pairings()) {
    if (pairing.first() == std::min(one, other) &&
        pairing.second() == std::max(one, other)) {
      return pairing;
    }
  }
  return v1::Pairing::default_instance();
}

std::string ComparedBots::AgainstBaseline(uint32_t bot) const {
  if (bot == 0) return "baseline";
  switch (PairingOf(0, bot).verdict()) {
    case v1::VERDICT_FIRST_IS_BETTER:
      return "worse";
    case v1::VERDICT_SECOND_IS_BETTER:
      return "better";
    case v1::VERDICT_NO_DIFFERENCE:
      return "no_difference";
    default:
      return "not_enough_data";
  }
}

bool ComparedBots::IsPartial() const {
  return std::ranges::any_of(response.summaries(), &v1::Summary::partial);
}

}  // namespace snakepit::cli
