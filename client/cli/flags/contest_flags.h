// The flags that give a new contest its settings.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_CONTEST_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_CONTEST_FLAGS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/rules_flags.h"
#include "snakepit/v1/contest.pb.h"

namespace snakepit::cli {

class ContestFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  // Returns settings in which only what was given is set. Any flag of a
  // battle's rules makes a ladder, and then those of the solo game are refused.
  absl::StatusOr<v1::ContestSettings> Read();

 private:
  absl::Status ReadKind(v1::ContestSettings& settings);

  RulesFlags solo_rules_;
  BattleFlags ladder_rules_;
  // The flags of the two above, and --games.
  std::vector<Flag> solo_flags_;
  std::vector<Flag> ladder_flags_;
  NumberFlags games_;
  FlagText size_;
  FlagText move_timeout_;
  FlagText closes_;
  NumberFlags entries_per_day_;
  bool is_public_ = false;
  std::vector<std::string> built_in_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_CONTEST_FLAGS_H_
