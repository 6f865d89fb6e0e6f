#include "client/cpp/base/text.h"

#include <utf8proc.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace snakepit::client {
namespace {

// The bytes of the first character, or 0 if it is a control or not UTF-8.
size_t PrintableLength(absl::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
  if (length < 0) return 0;
  const bool is_control = utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
  return is_control && code != '\n' ? 0 : length;
}

std::string WithCommas(std::string digits) {
  const size_t first = digits.front() == '-' ? 1 : 0;
  for (size_t end = std::min(digits.find('.'), digits.size()); end > first + 3;
       end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

}  // namespace

std::string Printable(absl::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = PrintableLength(text);
    if (length == 0)
      absl::StrAppendFormat(&result, "\\x%02x",
                            static_cast<uint8_t>(text.front()));
    absl::StrAppend(&result, text.substr(0, length));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

std::string OneLine(absl::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"\n", "\\n"}});
}

absl::string_view FirstCharacters(absl::string_view text, size_t count) {
  size_t bytes = 0;
  for (; count > 0 && bytes < text.size(); --count)
    bytes += std::max<size_t>(PrintableLength(text.substr(bytes)), 1);
  return text.substr(0, bytes);
}

std::string Quoted(absl::string_view text) {
  const absl::string_view shown = FirstCharacters(text, 200);
  return absl::StrCat("\"", OneLine(shown), shown == text ? "\"" : "...\"");
}

std::string TextCell(const std::string& text) {
  std::string cell = absl::StrReplaceAll(Printable(text), {{"\n", " "}});
  if (cell.find_first_of("=+-@") == cell.find_first_not_of(' ') &&
      cell.find_first_not_of(' ') != std::string::npos) {
    cell.insert(0, "'");
  }
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return absl::StrCat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

std::string Grouped(uint64_t number) {
  return WithCommas(absl::StrCat(number));
}

std::string Grouped(double number, int decimals) {
  return WithCommas(absl::StrFormat("%.*f", decimals, number));
}

}  // namespace snakepit::client
