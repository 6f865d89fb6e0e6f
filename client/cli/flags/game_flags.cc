#include "client/cli/terminal/game_flags.h"

#include <filesystem>
#include <iostream>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/flag_values.h"
#include "client/cli/status_macros.h"
#include "client/cli/stored_files.h"
#include "client/cli/summary_table.h"
#include "client/cli/text.h"

namespace snakepit::cli::terminal {
namespace {

// A typing error should show before the game, not cost its replay.
absl::Status CheckPlaceForReplay(const std::string& path) {
  std::error_code error;
  const bool is_folder = std::filesystem::is_directory(path, error);
  if (!is_folder &&
      is_directory(std::filesystem::absolute(path, error).parent_path(),
                   error)) {
    return CheckReplayPath(path);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--out is ", Quoted(path), ", but ",
                   is_folder ? "that is a folder" : "there is no such folder"));
}

}  // namespace

void PaceFlags::AddTo(std::vector<Flag>& flags, std::string speed_help) {
  flags.push_back({"--speed", "N", std::move(speed_help), &speed_});
  flags.push_back(
      {"--paused", "", "Start paused, to go step by step", &paused_});
}

absl::StatusOr<Pace> PaceFlags::Read(Pace usual, uint64_t fastest) const {
  Pace pace = usual;
  if (fastest == Pace::kFastest &&
      absl::EqualsIgnoreCase(speed_.value_or(""), "turbo")) {
    if (!pace.is_turbo()) pace.Press('t');
  } else if (speed_.has_value()) {
    CLI_LET_OR_RETURN(speed, ParseNumber("--speed", *speed_, 1, fastest));
    pace = Pace(speed);
  }
  if (paused_) pace.set_state(Pace::State::kPaused);
  return pace;
}

void GameFlags::AddTo(std::vector<Flag>& flags, std::string seed_help) {
  flags.push_back({"--seed", "N", std::move(seed_help), &seed_});
  flags.push_back(
      {"--out", "FILE", "On leaving, save the last game's replay", &out_});
  rules_.AddTo(flags);
}

absl::StatusOr<GameFlags::Choice> GameFlags::Read(uint64_t usual_seed) const {
  CLI_LET_OR_RETURN(rules, rules_.Read());
  CLI_LET_OR_RETURN(
      seed, ParseNumber("--seed", seed_.value_or(absl::StrCat(usual_seed))));
  if (out_.has_value()) {
    CLI_RETURN_IF_ERROR(CheckPlaceForReplay(*out_));
  }
  return Choice{rules, seed};
}

absl::StatusOr<bool> GameFlags::AnyIsGiven() const {
  CLI_LET_OR_RETURN(rules, rules_.Read());
  return seed_.has_value() || out_.has_value() || rules.ByteSizeLong() > 0;
}

absl::Status GameFlags::Conclude(const SessionGame& game,
                                 absl::Status status) const {
  if (!status.ok() && !absl::IsCancelled(status)) return status;
  client::Replay replay;
  *replay.header.mutable_rules() = game.session().rules();
  replay.header.set_seed(game.seed());
  *replay.header.mutable_score() = game.session().state().score();
  if (out_.has_value()) {
    CLI_LET_OR_RETURN(whole, game.GetReplay());
    CLI_RETURN_IF_ERROR(WriteReplayFile(*out_, whole));
    *replay.header.mutable_score() = whole.header.score();
  }
  std::cout << DescribeReplay(replay) << std::flush;
  return status;
}

}  // namespace snakepit::cli::terminal
