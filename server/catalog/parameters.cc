#include "server/catalog/parameters.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "server/base/errors.h"
#include "server/base/numbers.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

absl::StatusOr<std::string> Canonical(const Parameter& parameter,
                                      const std::string& value) {
  std::string word = absl::AsciiStrToLower(value);
  if (std::ranges::find(parameter.choices, word) != parameter.choices.end())
    return word;
  if (parameter.type == Parameter::Type::kFile) return value;
  const std::string given = absl::StrCat(parameter.name, " is ", Quote(value));
  if (parameter.type == Parameter::Type::kChoice) {
    return absl::InvalidArgumentError(
        absl::StrCat(given, ". ", SuggestChoice(word, parameter.choices)));
  }
  const bool whole = parameter.type == Parameter::Type::kInteger;
  double number = 0;
  if (absl::SimpleAtod(value, &number) && number >= parameter.min &&
      number <= parameter.max && (!whole || number == std::floor(number))) {
    return whole ? absl::StrCat(static_cast<int64_t>(number))
                 : ShortestText(number);
  }
  std::string allowed =
      absl::StrCat(whole ? "a whole number" : "a number", " from ",
                   parameter.min, " to ", parameter.max);
  for (const std::string& choice : parameter.choices)
    absl::StrAppend(&allowed, ", or ", choice);
  return absl::InvalidArgumentError(
      absl::StrCat(given, ", but must be ", allowed));
}

constexpr absl::string_view kHashPrefix = "sha256:";

bool IsHash(absl::string_view word) {
  return word.size() == kHashPrefix.size() + 2 * kSha256Bytes &&
         absl::StartsWith(word, kHashPrefix) &&
         std::ranges::all_of(word.substr(kHashPrefix.size()),
                             absl::ascii_isxdigit);
}

absl::Status CheckAttachments(const std::vector<Parameter>& parameters,
                              const std::string& bot,
                              std::span<const Attachment> attachments) {
  for (size_t i = 0; i < attachments.size(); ++i) {
    const absl::string_view name = attachments[i].name;
    if (std::ranges::none_of(parameters, [&](const Parameter& parameter) {
          return parameter.type == Parameter::Type::kFile &&
                 parameter.name == name;
        })) {
      return absl::InvalidArgumentError(
          absl::StrCat(bot, " takes no attachment ", Quote(name)));
    }
    if (std::ranges::count(attachments.first(i), name, &Attachment::name) > 0) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, " is attached twice"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Arguments> Arguments::Bind(
    const std::vector<Parameter>& parameters, const BotName& given,
    std::span<const Attachment> attachments) {
  RETURN_IF_ERROR(CheckAttachments(parameters, given.name, attachments));
  Arguments arguments;
  arguments.attachments_ = attachments;
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    arguments.values_.emplace_back(parameter.name, parameter.default_value);
    names.push_back(parameter.name);
  }
  std::vector<bool> is_set(names.size());
  for (const auto& [key, value] : given.arguments) {
    const size_t index = std::ranges::find(names, key) - names.begin();
    if (index == names.size()) {
      return absl::InvalidArgumentError(absl::StrCat(
          given.name, " has no parameter ", Quote(key), ". ",
          names.empty() ? "It takes none" : SuggestChoice(key, names)));
    }
    if (is_set[index])
      return absl::InvalidArgumentError(absl::StrCat(key, " is given twice"));
    is_set[index] = true;
    ASSIGN_OR_RETURN(arguments.values_[index].second,
                     Canonical(parameters[index], value));
  }
  for (size_t index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    if (parameter.type != Parameter::Type::kFile) continue;
    std::string& value = arguments.values_[index].second;
    if (is_set[index] || arguments.File(parameter.name).has_value()) {
      ASSIGN_OR_RETURN(
          value, arguments.BindFile(parameter, is_set[index] ? value : ""));
    }
  }
  return arguments;
}

absl::StatusOr<std::string> Arguments::BindFile(const Parameter& parameter,
                                                const std::string& value) {
  std::string word = absl::AsciiStrToLower(value);
  const bool is_choice = std::ranges::count(parameter.choices, word) > 0;
  const std::string given =
      absl::StrCat(parameter.name, " is ", IsHash(word) ? word : Quote(value));
  if (const std::optional<absl::string_view> file = File(parameter.name)) {
    std::string hash = absl::StrCat(kHashPrefix, Sha256Hex(*file));
    if (!is_choice && (!IsHash(word) || word == hash)) return hash;
    return absl::InvalidArgumentError(
        absl::StrCat(given, ", but its attachment is ", hash));
  }
  if (is_choice) return word;
  if (!IsHash(word)) {
    return absl::InvalidArgumentError(
        absl::StrCat(given,
                     ", but the server opens no files: send its bytes "
                     "as the attachment ",
                     Quote(parameter.name)));
  }
  files_at_hand_ = absl::FailedPreconditionError(
      absl::StrCat(given, ", but the file with that hash was not sent"));
  return word;
}

const std::string& Arguments::Text(absl::string_view name) const {
  return std::ranges::find_if(
             values_, [&](const auto& pair) { return pair.first == name; })
      ->second;
}

std::optional<double> Arguments::Number(absl::string_view name) const {
  double number = 0;
  if (absl::SimpleAtod(Text(name), &number)) return number;
  return std::nullopt;
}

std::optional<absl::string_view> Arguments::File(absl::string_view name) const {
  const auto found = std::ranges::find(attachments_, name, &Attachment::name);
  if (found == attachments_.end()) return std::nullopt;
  return found->data;
}

size_t Arguments::attached_bytes() const {
  size_t bytes = 0;
  for (const Attachment& attachment : attachments_)
    bytes += attachment.data.size();
  return bytes;
}

std::string Arguments::ToString() const {
  return absl::StrJoin(values_, ",", absl::PairFormatter("="));
}

}  // namespace snakepit
