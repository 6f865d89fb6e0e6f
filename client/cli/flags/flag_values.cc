#include "client/cli/flags/flag_values.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "client/cli/base/text.h"
#include "client/cli/files/model_file.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

absl::Status BadValue(absl::string_view flag, absl::string_view text,
                      absl::string_view wanted) {
  return absl::InvalidArgumentError(
      absl::StrCat(flag, " is ", Quoted(text), ", but must be ", wanted));
}

// Reads "A", which stands for both, or "A<separator>B".
template <typename Integer>
bool ParsePair(absl::string_view text, absl::string_view separators,
               Integer& first, Integer& second) {
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar(separators));
  return parts.size() <= 2 && absl::SimpleAtoi(parts.front(), &first) &&
         absl::SimpleAtoi(parts.back(), &second);
}

}  // namespace

absl::StatusOr<uint64_t> ParseNumber(absl::string_view flag,
                                     absl::string_view text, uint64_t min,
                                     uint64_t max) {
  uint64_t number = 0;
  if (absl::SimpleAtoi(text, &number) && number >= min && number <= max)
    return number;
  return BadValue(flag, text,
                  absl::StrCat("a whole number from ", min, " to ", max));
}

Flag NumberFlags::Make(const std::string& name, std::string placeholder,
                       std::string help, const std::string& field) {
  entries_.push_back(
      {name, field.empty() ? absl::StrReplaceAll(name, {{"--", ""}, {"-", "_"}})
                           : field});
  return {name, std::move(placeholder), std::move(help), &entries_.back().text};
}

absl::Status NumberFlags::SetIn(google::protobuf::Message& message) const {
  using Field = google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (const auto& [flag, name, text] : entries_) {
    const Field* const field = message.GetDescriptor()->FindFieldByName(name);
    assert(field != nullptr);
    if (!text.has_value()) continue;
    if (field->cpp_type() == Field::CPPTYPE_DOUBLE) {
      double number = 0;
      if (!absl::SimpleAtod(*text, &number))
        return BadValue(flag, *text, "a number");
      access.SetDouble(&message, field, number);
    } else if (field->cpp_type() == Field::CPPTYPE_INT32) {
      int32_t number = 0;
      if (!absl::SimpleAtoi(*text, &number))
        return BadValue(flag, *text, "a whole number");
      access.SetInt32(&message, field, number);
    } else if (field->cpp_type() == Field::CPPTYPE_UINT32) {
      ASSIGN_OR_RETURN(const auto number,
                       ParseNumber(flag, *text, 0, UINT32_MAX));
      access.SetUInt32(&message, field, number);
    } else {
      ASSIGN_OR_RETURN(const auto number, ParseNumber(flag, *text));
      access.SetUInt64(&message, field, number);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::chrono::milliseconds> ParseDuration(
    absl::string_view flag, absl::string_view text) {
  absl::Duration duration;
  if (absl::ParseDuration(
          absl::AsciiStrToLower(absl::StripAsciiWhitespace(text)), &duration) &&
      duration >= absl::Milliseconds(1) && duration <= absl::Hours(24)) {
    return absl::ToChronoMilliseconds(duration);
  }
  return BadValue(flag, text,
                  "a time with its unit, from 1ms to 24h, as in 500ms or 2s");
}

absl::StatusOr<Size> ParseSize(absl::string_view text) {
  Size size{};
  if (ParsePair(text, "xX", size.width, size.height)) return size;
  return BadValue("--size", text, "WIDTHxHEIGHT, as in 18x12");
}

absl::StatusOr<v1::Seeds> ParseSeeds(absl::string_view text) {
  v1::Seeds seeds;
  for (const absl::string_view part : absl::StrSplit(text, ',')) {
    uint64_t first = 0;
    uint64_t last = 0;
    if (!ParsePair(part, "-", first, last)) {
      return BadValue(
          "--seeds", text,
          "seeds and ranges, as in 1-100,7000, from 0 to 18446744073709551615");
    }
    v1::SeedRange* const range = seeds.add_ranges();
    range->set_first(first);
    range->set_last(last);
  }
  return seeds;
}

absl::StatusOr<std::string> ParseChoice(
    absl::string_view flag, absl::string_view text,
    const std::vector<std::string>& choices) {
  std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  if (std::ranges::find(choices, word) != choices.end()) return word;
  return BadValue(flag, text,
                  absl::StrCat("one of ", absl::StrJoin(choices, ", ")));
}

absl::StatusOr<v1::BotSpec> ParseBot(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (Printable(text) != text)
    return BadValue("the bot", text, "printable UTF-8");
  v1::BotSpec bot;
  bot.set_name(std::string(text));
  RETURN_IF_ERROR(AttachModel(bot));
  return bot;
}

}  // namespace snakepit::cli
