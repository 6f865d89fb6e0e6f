#include "client/cli/flags/contest_flags.h"

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <utility>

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

// Returns seconds since 1970, or 0 for never.
absl::StatusOr<int64_t> ParseClosingTime(const std::string& given) {
  absl::string_view text = absl::StripAsciiWhitespace(given);
  if (absl::EqualsIgnoreCase(text, "never")) return 0;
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
  const absl::StatusOr<uint32_t> wait = ParseWait("--closes", given);
  if (!wait.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--closes is ", Quoted(given),
        ", but must be like \"2030-06-30 18:00\", 90m or 14d, or never"));
  }
  // Rounded up, so that it is open for no less than was asked.
  return absl::ToUnixSeconds(absl::Now() + absl::Milliseconds(999)) + *wait;
}

FlagText& TextOf(const Flag& flag) { return *std::get<FlagText*>(flag.target); }

// Returns the name of the first that was given, or an empty string.
std::string FirstGiven(const std::vector<Flag>& flags) {
  for (const Flag& flag : flags)
    if (flag.name != "--size" && TextOf(flag).has_value()) return flag.name;
  return "";
}

}  // namespace

absl::StatusOr<uint32_t> ParseWait(const std::string& flag,
                                   const std::string& text) {
  const absl::string_view word = absl::StripAsciiWhitespace(text);
  absl::Duration wait;
  uint32_t days = 0;
  if (absl::EndsWith(word, "d") &&
      absl::SimpleAtoi(absl::StripSuffix(word, "d"), &days)) {
    wait = absl::Hours(24) * days;
  } else if (!absl::ParseDuration(word, &wait)) {
    wait = absl::ZeroDuration();
  }
  const int64_t seconds =
      absl::ToInt64Seconds(absl::Ceil(wait, absl::Seconds(1)));
  if (seconds > 0 && seconds <= UINT32_MAX)
    return static_cast<uint32_t>(seconds);
  return absl::InvalidArgumentError(absl::StrCat(
      flag, " is ", Quoted(text), ", but must be like 90s, 10m or 2d"));
}

void TermsFlags::AddTo(std::vector<Flag>& flags, bool is_change) {
  flags.insert(
      flags.end(),
      {{"--move-timeout", "TIME",
        is_change ? "For each move; only while it is closed"
                  : "For each move, by the server's clock (default 500ms)",
        &move_timeout_},
       {"--closes", "WHEN",
        "A local time such as \"2030-06-30 18:00\", a wait such as 14d, or "
        "never",
        &closes_},
       entries_per_day_.Make(
           "--entries-per-day", "N",
           is_change ? "For each user" : "For each user (default 20)")});
  const auto add = [&](const std::string& name, const char* help,
                       Switch& given) {
    flags.push_back({"--" + name, "", help, &given.is_on});
    if (is_change)
      flags.push_back({"--no-" + name, "", "Undo that", &given.is_off});
  };
  add("public", "List it on the web pages of a server with tokens", is_public_);
  add("own-bots-only", "Refuse built-in bots as users' entries",
      own_bots_only_);
  add("one-entry-each", "In a ladder, rank only each user's latest entry",
      one_entry_each_);
}

absl::StatusOr<v1::SettingsChange> TermsFlags::Read() const {
  v1::SettingsChange change;
  if (move_timeout_.has_value()) {
    ASSIGN_OR_RETURN(const auto timeout,
                     ParseDuration("--move-timeout", *move_timeout_));
    change.set_move_timeout_ms(timeout.count());
  }
  if (closes_.has_value()) {
    ASSIGN_OR_RETURN(const int64_t time, ParseClosingTime(*closes_));
    change.set_closing_time(time);
  }
  RETURN_IF_ERROR(entries_per_day_.SetIn(change));
  for (const auto& [given, set] :
       {std::pair(is_public_, &v1::SettingsChange::set_is_public),
        std::pair(own_bots_only_, &v1::SettingsChange::set_refuses_built_in),
        std::pair(one_entry_each_, &v1::SettingsChange::set_one_entry_each)}) {
    if (given.is_on && given.is_off)
      return absl::InvalidArgumentError(
          "give a flag or its --no- form, but not both");
    if (given.is_on || given.is_off) (change.*set)(given.is_on);
  }
  return change;
}

void ContestFlags::AddTo(std::vector<Flag>& flags) {
  solo_flags_ = {
      games_.Make("--games", "N", "Games in each entry (default 100)")};
  solo_rules_.AddTo(solo_flags_);
  ladder_rules_.AddTo(ladder_flags_);
  flags.insert(
      flags.end(),
      {{"--size", "WxH", "The board (default 18x18, or 11x11 in a ladder)",
        &size_},
       {"--built-in", "BOT",
        "A bot that the server enters; repeat it for more, or give none",
        &built_in_}});
  terms_.AddTo(flags, /*is_change=*/false);
  for (Flag flag : solo_flags_) {
    flag.help = "Solo: " + flag.help;
    if (flag.name != "--size") flags.push_back(flag);
  }
  for (Flag flag : ladder_flags_) {
    if (flag.name == "--seats")
      flag.help = "Snakes in a game, 2 (default) to 16";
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
  ASSIGN_OR_RETURN(const v1::SettingsChange terms, terms_.Read());
  if (terms.has_move_timeout_ms())
    settings.set_move_timeout_ms(terms.move_timeout_ms());
  if (terms.closing_time() != 0)
    settings.set_closing_time(terms.closing_time());
  if (terms.has_entries_per_day())
    settings.set_entries_per_day(terms.entries_per_day());
  settings.set_is_public(terms.is_public());
  settings.set_refuses_built_in(terms.refuses_built_in());
  settings.set_one_entry_each(terms.one_entry_each());
  for (const std::string& name : built_in_) {
    v1::BotList& list = *settings.mutable_built_in();
    if (absl::EqualsIgnoreCase(name, "none")) continue;
    ASSIGN_OR_RETURN(*list.add_bots(), ParseBot(name));
  }
  return settings;
}

}  // namespace snakepit::cli
