// The flags that `play` and `watch` share.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_GAME_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_GAME_FLAGS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/command.h"
#include "client/cli/shared_flags.h"
#include "client/cli/terminal/pace.h"
#include "client/cli/terminal/session_game.h"

namespace snakepit::cli::terminal {

// --speed and --paused.
class PaceFlags {
 public:
  void AddTo(std::vector<Flag>& flags, std::string speed_help);
  // Turbo is accepted if `fastest` is that of Pace.
  absl::StatusOr<Pace> Read(Pace usual, uint64_t fastest) const;

 private:
  FlagText speed_;
  bool paused_ = false;
};

// Which game to start, and where its replay goes.
class GameFlags {
 public:
  struct Choice {
    v1::Rules rules;
    uint64_t seed;
  };

  void AddTo(std::vector<Flag>& flags, std::string seed_help);
  absl::StatusOr<Choice> Read(uint64_t usual_seed) const;
  absl::StatusOr<bool> AnyIsGiven() const;

  // Once the view has closed with `status`, prints the result and saves it.
  absl::Status Conclude(const SessionGame& game, absl::Status status) const;

 private:
  FlagText seed_;
  FlagText out_;
  RulesFlags rules_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_GAME_FLAGS_H_
