// The flags that say which games are played: their rules and their seeds.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_RULES_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_RULES_FLAGS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag_values.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::cli {

class RulesFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  // Returns rules in which only what was given is set.
  absl::StatusOr<v1::Rules> Read() const;

 private:
  absl::StatusOr<v1::Rules> ReadBoard() const;

  FlagText size_;
  NumberFlags numbers_;
  FlagText map_;
  FlagText start_;
  FlagText rival_;
};

class SeedFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  // Returns empty seeds, which the server reads as its default, without a flag.
  absl::StatusOr<v1::Seeds> Read() const;

 private:
  FlagText seeds_;
  FlagText hidden_seeds_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_RULES_FLAGS_H_
