#include "server/catalog/bot_name.h"

#include "absl/strings/ascii.h"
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

}  // namespace snakepit
