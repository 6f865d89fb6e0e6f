// Test suites and tuning. Client has the calls, and docs/improving.md the
// method.

#ifndef SNAKEPIT_IMPROVEMENT_H_
#define SNAKEPIT_IMPROVEMENT_H_

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/battle.h"
#include "snakepit/v1/improvement.pb.h"

namespace snakepit::client {

struct TestResult {
  std::vector<v1::Direction> good;
  // Unset if the bot gave none.
  v1::Direction move = v1::DIRECTION_UNSPECIFIED;
  // Then this says why.
  std::string error = {};

  bool has_passed() const { return std::ranges::count(good, move) > 0; }
};

// How Client::Tune gets its bots, and tells of its progress.
struct Tuner {
  // Opens a variant of the bot, or a rival, which has no values. It serves solo
  // games too. If it is not set, all bots are built in.
  std::function<absl::StatusOr<Battler>(const v1::Variant&)> open = {};
  // After each trial. An error ends the tuning.
  std::function<absl::Status(const v1::Tuning&)> on_progress = {};
  // As in RunBattlesRequest.
  uint32_t threads = 0;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_IMPROVEMENT_H_
