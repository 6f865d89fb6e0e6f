#include "client/cpp/formats/stored_value.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"

namespace snakepit::client {

StoredValue StoredValue::operator[](std::string_view key) const& {
  StoredValue member(std::nullopt, fault_, this, key);
  if (!exists()) return member;
  const auto object = As<simdjson::dom::object>("an object");
  if (!fault_->empty()) return member;
  for (const auto [name, value] : object) {
    if (name == key) member.json_ = value;
  }
  return member;
}

StoredValue StoredValue::AnyCase(std::string_view key) const& {
  StoredValue member(std::nullopt, fault_, this, key);
  if (!exists()) return member;
  const auto object = As<simdjson::dom::object>("an object");
  if (!fault_->empty()) return member;
  for (const auto [name, value] : object) {
    if (absl::EqualsIgnoreCase({name.data(), name.size()},
                               {key.data(), key.size()}))
      member = {value, fault_, this, name};
  }
  return member;
}

std::vector<StoredValue> StoredValue::Members() const& {
  std::vector<StoredValue> members;
  const auto object = As<simdjson::dom::object>("an object");
  if (!fault_->empty()) return members;
  members.reserve(object.size());
  for (const auto [key, value] : object)
    members.push_back({value, fault_, this, key});
  return members;
}

std::vector<StoredValue> StoredValue::Items() const& {
  std::vector<StoredValue> items;
  const auto list = As<simdjson::dom::array>("a list");
  if (!fault_->empty()) return items;
  items.reserve(list.size());
  for (const simdjson::dom::element item : list)
    items.push_back({item, fault_, this, {}, static_cast<int>(items.size())});
  return items;
}

uint64_t StoredValue::Number(uint64_t max) const {
  constexpr char kKind[] = "a whole number in range";
  uint64_t number = 0;
  if (!exists() || json_->get(number) != simdjson::SUCCESS) {
    // From 2^53 on, a double may be another number that was rounded.
    const auto real = As<double>(kKind);
    const bool is_whole =
        real >= 0 && real < 0x1p53 && real == std::floor(real);
    if (!is_whole) FailNot(kKind);
    number = is_whole ? static_cast<uint64_t>(real) : 0;
  }
  if (number <= max) return number;
  FailNot(kKind);
  return 0;
}

int32_t StoredValue::Integer() const {
  constexpr char kKind[] = "a whole number in range";
  const auto real = As<double>(kKind);
  if (std::abs(real) <= INT32_MAX && real == std::floor(real))
    return static_cast<int32_t>(real);
  FailNot(kKind);
  return 0;
}

std::string StoredValue::Text() const {
  return std::string(As<std::string_view>("a string"));
}

std::string StoredValue::Word(const char* if_missing) const {
  if (if_missing != nullptr && !exists()) return if_missing;
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(Text()));
}

std::string StoredValue::Path() const {
  if (whole_ == nullptr) return "";
  const std::string path = whole_->Path();
  return index_ >= 0
             ? absl::StrCat(path, "[", index_, "]")
             : absl::StrCat(path, path.empty() ? "" : ".", std::string(key_));
}

std::string StoredValue::Name() const { return Quoted(Path()); }

void StoredValue::Fail(const std::string& fault) const {
  if (fault_->empty()) *fault_ = fault;
}

void StoredValue::FailNot(absl::string_view kind) const {
  if (!fault_->empty()) return;
  Fail(Name() + (exists() ? absl::StrCat(" is not ", kind) : " is missing"));
}

StoredValue StoredJson::Parse(absl::string_view text,
                              const char* if_no_object) {
  // The parser reads past the end of its text.
  padded_text_.assign(text.data(), text.size());
  padded_text_.append(simdjson::SIMDJSON_PADDING, ' ');
  simdjson::dom::element value;
  is_whole_ =
      parser_
          .parse(padded_text_.data(), text.size(), /*realloc_if_needed=*/false)
          .get(value) == simdjson::SUCCESS;
  fault_.clear();
  if (is_whole_ && value.is_object()) return {value, &fault_};
  fault_ = if_no_object;
  return {std::nullopt, &fault_};
}

}  // namespace snakepit::client
