#include "client/cli/base/text.h"

#include <utf8proc.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace snakepit::cli {
namespace {

// The columns of a terminal that printable text takes: two for a wide
// character, and none for a combining mark.
size_t DisplayWidth(absl::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    text.remove_prefix(
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                         std::ssize(text), &code));
    width += utf8proc_charwidth(code);
  }
  return width;
}

}  // namespace

std::string Columns(const Rows& rows, absl::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], DisplayWidth(OneLine(row[i])));
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = OneLine(row[i]);
      const std::string padding(widths[i] - DisplayWidth(cell), ' ');
      absl::StrAppend(
          &line, alignment[i] == 'r' ? padding + cell : cell + padding, "  ");
    }
    absl::StrAppend(&table, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return table;
}

}  // namespace snakepit::cli
