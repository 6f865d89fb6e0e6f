#include "client/cli/flags/game_flags.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/flags/flag_values.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {

void GameFlags::AddTo(std::vector<Flag>& flags, std::string seed_help,
                      std::string out_help) {
  flags.push_back({"--seed", "N", std::move(seed_help), &seed_});
  flags.push_back({"--out", "FILE", std::move(out_help), &out_});
  rules_.AddTo(flags);
}

absl::StatusOr<GameFlags::Choice> GameFlags::Read(uint64_t default_seed) const {
  ASSIGN_OR_RETURN(const v1::Rules rules, rules_.Read());
  ASSIGN_OR_RETURN(
      const uint64_t seed,
      ParseNumber("--seed", seed_.value_or(absl::StrCat(default_seed))));
  return Choice{rules, seed};
}

absl::StatusOr<bool> GameFlags::AnyIsGiven() const {
  ASSIGN_OR_RETURN(const v1::Rules rules, rules_.Read());
  return seed_.has_value() || out_.has_value() || rules.ByteSizeLong() > 0;
}

}  // namespace snakepit::cli
