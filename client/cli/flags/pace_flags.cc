#include "client/cli/flags/pace_flags.h"

#include <utility>

#include "absl/strings/match.h"
#include "client/cli/flags/flag_values.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {

void PaceFlags::AddTo(std::vector<Flag>& flags, std::string speed_help) {
  flags.push_back({"--speed", "N", std::move(speed_help), &speed_});
  flags.push_back(
      {"--paused", "", "Start paused, to go step by step", &paused_});
}

absl::StatusOr<terminal::Pace> PaceFlags::Read(terminal::Pace usual,
                                               uint64_t fastest) const {
  terminal::Pace pace = usual;
  if (fastest == terminal::Pace::kFastest &&
      absl::EqualsIgnoreCase(speed_.value_or(""), "turbo")) {
    if (!pace.is_turbo()) pace.Press('t');
  } else if (speed_.has_value()) {
    ASSIGN_OR_RETURN(auto speed, ParseNumber("--speed", *speed_, 1, fastest));
    pace = terminal::Pace(speed);
  }
  if (paused_) pace.set_state(terminal::Pace::State::kPaused);
  return pace;
}

}  // namespace snakepit::cli
