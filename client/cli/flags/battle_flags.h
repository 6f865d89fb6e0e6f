// The flags that set the rules of battles.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_BATTLE_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_BATTLE_FLAGS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag_values.h"
#include "snakepit/v1/battle.pb.h"

namespace snakepit::cli {

class BattleFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  // Does the same for a command that also has the flags of one solo game.
  void AddBesideSolo(std::vector<Flag>& flags);
  // Returns rules in which only what the flags and --position give is set.
  absl::StatusOr<v1::BattleRules> Read() const;
  // Does the same, with the size of `solo`, which must have nothing else.
  absl::StatusOr<v1::BattleRules> ReadBeside(v1::Rules solo) const;
  // Rewords the server's refusal of --position in the terms of that file.
  absl::Status BlamePosition(const absl::Status& status) const;

 private:
  FlagText mode_;
  FlagText map_;
  FlagText size_;
  NumberFlags numbers_;
  FlagText position_;
  // Read only once, since it may be a pipe.
  mutable std::optional<std::string> position_text_;
};

// Returns the rivals of --against, repeated if they are too few for the seats.
std::vector<std::string> FillSeats(std::vector<std::string> rivals,
                                   const v1::BattleRules& rules);

// For a command that plays both games. --size is the one flag that they share.
absl::Status TakeSize(v1::Rules solo, v1::BattleRules& rules);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_BATTLE_FLAGS_H_
