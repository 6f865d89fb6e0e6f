#include "client/cli/flags/contest_flags.h"

#include <algorithm>
#include <cstdint>
#include <ctime>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/cli/base/text.h"
#include "client/cli/flags/flag_values.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

// Returns seconds since 1970.
absl::StatusOr<int64_t> ParseClosingTime(const std::string& given) {
  absl::string_view text = absl::StripAsciiWhitespace(given);
  absl::Time time;
  if (absl::ParseTime("%Y-%m-%dT%H:%M:%S%Ez", text, &time, nullptr))
    return absl::ToUnixSeconds(time);
  for (const char* format :
       {"%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"}) {
    if (!absl::ParseTime(format, text, &time, nullptr)) continue;
    // Only the C library reads every form of TZ, as `date` does.
    std::tm local = absl::ToTM(time, absl::UTCTimeZone());
    local.tm_isdst = -1;
    return std::mktime(&local);
  }
  absl::Duration wait;
  uint32_t days = 0;
  if (absl::EndsWith(text, "d") &&
      absl::SimpleAtoi(absl::StripSuffix(text, "d"), &days)) {
    wait = absl::Hours(24) * days;
  } else if (!absl::ParseDuration(text, &wait)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--closes is ", Quoted(given),
                     ", but must be like \"2030-06-30 18:00\", 90m or 14d"));
  }
  // Rounded up, so that it is open for no less than was asked.
  return absl::ToUnixSeconds(absl::Now() + wait + absl::Milliseconds(999));
}

FlagText& TextOf(const Flag& flag) { return *std::get<FlagText*>(flag.target); }

// Returns the name of the first that was given, or an empty string.
std::string FirstGiven(const std::vector<Flag>& flags) {
  for (const Flag& flag : flags)
    if (flag.name != "--size" && TextOf(flag).has_value()) return flag.name;
  return "";
}

}  // namespace

void ContestFlags::AddTo(std::vector<Flag>& flags) {
  solo_flags_ = {
      games_.Make("--games", "N", "Games in each entry (default 100)")};
  solo_rules_.AddTo(solo_flags_);
  ladder_rules_.AddTo(ladder_flags_);
  flags.insert(
      flags.end(),
      {{"--size", "WxH", "The board (default 18x18, or 11x11 in a ladder)",
        &size_},
       {"--move-timeout", "TIME",
        "For each move, by the server's clock (default 500ms)", &move_timeout_},
       {"--closes", "WHEN",
        "A local time such as \"2030-06-30 18:00\", or a wait such as 14d",
        &closes_},
       entries_per_day_.Make("--entries-per-day", "N",
                             "For each user (default 20)"),
       {"--public", "", "List it on the web pages of a server with tokens",
        &is_public_},
       {"--built-in", "BOT",
        "A bot that the server enters; repeat it for more, or give none",
        &built_in_}});
  for (Flag flag : solo_flags_) {
    flag.help = "Solo: " + flag.help;
    if (flag.name != "--size") flags.push_back(flag);
  }
  for (Flag flag : ladder_flags_) {
    if (flag.name == "--seats")
      flag.help = "Snakes in a game, 2 (default) to 8";
    flag.help = "Ladder: " + flag.help;
    if (flag.name != "--size" && flag.name != "--position")
      flags.push_back(flag);
  }
}

absl::Status ContestFlags::ReadKind(v1::ContestSettings& settings) {
  const std::string solo = FirstGiven(solo_flags_);
  const std::string ladder = FirstGiven(ladder_flags_);
  if (!solo.empty() && !ladder.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        solo, " is for a solo contest, but ", ladder, " is for a ladder"));
  }
  for (const Flag& flag : ladder.empty() ? solo_flags_ : ladder_flags_)
    if (flag.name == "--size") TextOf(flag) = size_;
  if (!ladder.empty()) {
    ASSIGN_OR_RETURN(*settings.mutable_ladder(), ladder_rules_.Read());
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(*settings.mutable_solo()->mutable_rules(),
                   solo_rules_.Read());
  return games_.SetIn(*settings.mutable_solo());
}

absl::StatusOr<v1::ContestSettings> ContestFlags::Read() {
  v1::ContestSettings settings;
  RETURN_IF_ERROR(ReadKind(settings));
  if (move_timeout_.has_value()) {
    ASSIGN_OR_RETURN(const auto timeout,
                     ParseDuration("--move-timeout", *move_timeout_));
    settings.set_move_timeout_ms(timeout.count());
  }
  if (closes_.has_value()) {
    ASSIGN_OR_RETURN(const int64_t time, ParseClosingTime(*closes_));
    settings.set_closing_time(time);
  }
  RETURN_IF_ERROR(entries_per_day_.SetIn(settings));
  settings.set_is_public(is_public_);
  for (const std::string& name : built_in_) {
    v1::BotList& list = *settings.mutable_built_in();
    if (absl::EqualsIgnoreCase(name, "none")) continue;
    ASSIGN_OR_RETURN(*list.add_bots(), ParseBot(name));
  }
  return settings;
}

}  // namespace snakepit::cli
