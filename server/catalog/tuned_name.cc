#include "server/catalog/tuned_name.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace snakepit {
namespace {

bool IsWordLetter(char letter) {
  return absl::ascii_isalnum(letter) || letter == '_';
}

// Returns the place and the length of the text after "PARAMETER=".
std::optional<std::pair<size_t, size_t>> FindValue(
    const std::string& bot, const std::string& parameter) {
  const std::string key = parameter + "=";
  for (size_t at = 0; (at = bot.find(key, at + 1)) != std::string::npos;) {
    if (IsWordLetter(bot[at - 1])) continue;
    const size_t begin = at + key.size();
    return std::pair(
        begin,
        std::min(bot.find_first_of(",&; '\"", begin), bot.size()) - begin);
  }
  return std::nullopt;
}

}  // namespace

bool IsPlainName(const std::string& parameter) {
  return !parameter.empty() && !absl::ascii_isdigit(parameter[0]) &&
         std::ranges::all_of(parameter, IsWordLetter);
}

std::optional<double> ValueIn(const std::string& bot,
                              const std::string& parameter) {
  const auto found = FindValue(bot, parameter);
  double value = 0;
  if (!found.has_value() ||
      !absl::SimpleAtod(bot.substr(found->first, found->second), &value) ||
      !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

bool HasPlaceFor(const std::string& bot, const std::string& parameter) {
  return absl::StrContains(bot, absl::StrCat("{", parameter, "}"));
}

std::string WithValue(std::string bot, const std::string& parameter,
                      double value) {
  const std::string number = absl::StrFormat("%.15g", value);
  if (HasPlaceFor(bot, parameter))
    return absl::StrReplaceAll(bot,
                               {{absl::StrCat("{", parameter, "}"), number}});
  if (const auto found = FindValue(bot, parameter))
    return bot.replace(found->first, found->second, number);
  const std::string setting = absl::StrCat(parameter, "=", number);
  if (absl::StartsWithIgnoreCase(bot, "exec:"))
    return absl::StrCat("exec:export ", setting, "; ", bot.substr(5));
  if (absl::StrContains(bot, "://"))
    return absl::StrCat(bot, absl::StrContains(bot, '?') ? "&" : "?", setting);
  const bool has_others =
      absl::StrContains(bot, ':') && !absl::EndsWithIgnoreCase(bot, ".py");
  return absl::StrCat(bot, has_others ? "," : ":", setting);
}

}  // namespace snakepit
