#include "client/cli/text.h"

#include <algorithm>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace snakepit::cli {
namespace {

bool IsContinuation(char byte) {
  return (static_cast<uint8_t>(byte) & 0xc0) == 0x80;
}

// The bytes of the first character, or 0 if it is a control or not UTF-8.
size_t PrintableLength(absl::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80) return absl::ascii_isprint(lead) || lead == '\n' ? 1 : 0;
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7f >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!IsContinuation(byte)) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  // Below these, it is an overlong form or one of the C1 controls.
  const uint32_t least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least && code <= 0x10ffff && !is_surrogate ? length : 0;
}

std::string WithCommas(std::string digits) {
  const size_t first = digits.front() == '-' ? 1 : 0;
  for (size_t end = std::min(digits.find('.'), digits.size()); end > first + 3;
       end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

size_t Width(const std::string& text) {
  return text.size() - std::ranges::count_if(text, IsContinuation);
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

std::string Quoted(absl::string_view text) {
  constexpr size_t kLongest = 200;
  return absl::StrCat(
      "\"",
      absl::StrReplaceAll(Printable(text.substr(0, kLongest)), {{"\n", "\\n"}}),
      text.size() > kLongest ? "...\"" : "\"");
}

std::string Grouped(uint64_t number) {
  return WithCommas(absl::StrCat(number));
}

std::string Grouped(double number, int decimals) {
  return WithCommas(absl::StrFormat("%.*f", decimals, number));
}

std::string Columns(const std::vector<std::vector<std::string>>& rows,
                    absl::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], Width(Printable(row[i])));
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = Printable(row[i]);
      const std::string padding(widths[i] - Width(cell), ' ');
      absl::StrAppend(
          &line, alignment[i] == 'r' ? padding + cell : cell + padding, "  ");
    }
    absl::StrAppend(&table, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return table;
}

}  // namespace snakepit::cli
