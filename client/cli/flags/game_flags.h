// The flags of the commands that are about one game: its seed, its rules, and
// the file that gets its replay.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_GAME_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_GAME_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/rules_flags.h"

namespace snakepit::cli {

class GameFlags {
 public:
  struct Choice {
    v1::Rules rules;
    uint64_t seed;
  };

  void AddTo(std::vector<Flag>& flags, std::string seed_help,
             std::string out_help);

  // Returns the game that the flags choose, on `default_seed` without --seed.
  absl::StatusOr<Choice> Read(uint64_t default_seed = 0) const;

  // Returns whether any of the flags was given, or an error in the rules.
  absl::StatusOr<bool> AnyIsGiven() const;

  bool has_seed() const { return seed_.has_value(); }
  const FlagText& out() const { return out_; }

 private:
  FlagText seed_;
  FlagText out_;
  RulesFlags rules_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_GAME_FLAGS_H_
