// The flags that say how fast a game is shown: --speed and --paused.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_PACE_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_PACE_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag.h"
#include "client/cli/terminal/pace.h"

namespace snakepit::cli {

class PaceFlags {
 public:
  void AddTo(std::vector<Flag>& flags, std::string speed_help);

  // Returns `usual` as the flags change it. --speed may be up to `fastest`, and
  // "turbo" too if that is Pace::kFastest.
  absl::StatusOr<terminal::Pace> Read(terminal::Pace usual,
                                      uint64_t fastest) const;

 private:
  FlagText speed_;
  bool paused_ = false;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_PACE_FLAGS_H_
