// The flags that give a contest its settings.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_CONTEST_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_CONTEST_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/rules_flags.h"
#include "snakepit/v1/contests.pb.h"

namespace snakepit::cli {

// Those that can be changed later.
class TermsFlags {
 public:
  // With `is_change`, each switch also gets its opposite.
  void AddTo(std::vector<Flag>& flags, bool is_change);
  absl::StatusOr<v1::SettingsChange> Read() const;

 private:
  struct Switch {
    bool is_on = false;
    bool is_off = false;
  };

  FlagText move_timeout_;
  FlagText closes_;
  NumberFlags entries_per_day_;
  Switch is_public_;
  Switch own_bots_only_;
  Switch one_entry_each_;
};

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
  TermsFlags terms_;
  std::vector<std::string> built_in_;
};

// Reads a wait such as "90s", "10m" or "14d", and rounds it up to seconds.
absl::StatusOr<uint32_t> ParseWait(const std::string& flag,
                                   const std::string& text);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_CONTEST_FLAGS_H_
