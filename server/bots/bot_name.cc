#include "server/bots/bot_name.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// Removes and returns all before the first of `delimiters`, trimmed.
absl::string_view TakeUntil(absl::string_view delimiters,
                            absl::string_view& text) {
  const absl::string_view part = text.substr(0, text.find_first_of(delimiters));
  text.remove_prefix(part.size());
  return absl::StripAsciiWhitespace(part);
}

absl::StatusOr<absl::string_view> TakeValue(const std::string& key,
                                            absl::string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  if (!absl::ConsumePrefix(&text, "\"")) return TakeUntil(",", text);
  const size_t closing = text.find('"');
  if (closing == absl::string_view::npos) {
    return absl::InvalidArgumentError(
        absl::StrCat("the value of ", Quote(key), " has no closing quote"));
  }
  const absl::string_view value = text.substr(0, closing);
  text.remove_prefix(closing + 1);
  if (!TakeUntil(",", text).empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the value of ", Quote(key), " goes on after its closing quote"));
  }
  return value;
}

}  // namespace

absl::StatusOr<BotName> ParseBotName(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  BotName parsed;
  parsed.name = absl::AsciiStrToLower(TakeUntil(":", text));
  absl::ConsumePrefix(&text, ":");
  while (!text.empty()) {
    const std::string key = absl::AsciiStrToLower(TakeUntil("=,", text));
    if (key.empty() || !absl::ConsumePrefix(&text, "=")) {
      return absl::InvalidArgumentError(absl::StrCat(
          "parameter ", Quote(key),
          " is not key=value, as in shortcut:loop=maze,cutoff=0.4"));
    }
    ASSIGN_OR_RETURN(const absl::string_view value, TakeValue(key, text));
    parsed.arguments.emplace_back(key, value);
    absl::ConsumePrefix(&text, ",");
  }
  return parsed;
}

absl::StatusOr<int> TakeRevision(int latest, uint32_t wanted, BotName& given) {
  for (const auto& [key, value] : given.arguments) {
    if (key != "revision") continue;
    uint32_t named = 0;
    if (!absl::SimpleAtoi(value, &named) || named == 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          "revision is ", Quote(value), ", but must be a whole number from 1"));
    }
    if (wanted != 0 && wanted != named) {
      return absl::InvalidArgumentError(
          absl::StrCat("revision is given as both ", wanted, " and ", named));
    }
    wanted = named;
  }
  std::erase_if(given.arguments, [](const auto& argument) {
    return argument.first == "revision";
  });
  if (std::cmp_greater(wanted, latest)) {
    return absl::FailedPreconditionError(
        absl::StrCat("revision is ", wanted, ", but this server has revision ",
                     latest, " of ", given.name));
  }
  return wanted == 0 ? latest : static_cast<int>(wanted);
}

std::string WithRevision(absl::string_view name, uint32_t revision) {
  return absl::StrCat(name, absl::StrContains(name, ':') ? "," : ":",
                      "revision=", revision);
}

}  // namespace snakepit
