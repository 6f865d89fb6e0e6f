#include "client/cli/terminal/canvas.h"

#include <langinfo.h>

#include <algorithm>
#include <cwchar>

#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"

namespace snakepit::cli::terminal {

bool HasUnicode() { return std::string_view(nl_langinfo(CODESET)) == "UTF-8"; }

std::wstring Legible(const std::string& text) {
  const std::string printable = Printable(text);
  std::wstring legible;
  for (std::string_view rest = printable; !rest.empty();) {
    std::mbstate_t state = {};
    wchar_t glyph = 0;
    const size_t length =
        std::mbrtowc(&glyph, rest.data(), rest.size(), &state);
    const bool is_whole = length > 0 && length <= rest.size();
    legible.push_back(is_whole && wcwidth(glyph) == 1 ? glyph : L'?');
    rest.remove_prefix(is_whole ? length : 1);
  }
  return legible;
}

std::vector<std::wstring> Wrap(const std::string& text, int columns) {
  const size_t width = std::max(columns, 1);
  std::vector<std::wstring> wrapped;
  for (const absl::string_view line :
       absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    std::wstring rest = Legible(std::string(line));
    while (rest.size() > width) {
      size_t space = rest.rfind(L' ', width);
      const size_t comma = rest.rfind(L", ", width - 1);
      if (comma != std::wstring::npos && comma >= width / 2) space = comma + 1;
      const bool splits_word = space == std::wstring::npos;
      wrapped.push_back(rest.substr(0, splits_word ? width : space));
      rest.erase(0, splits_word ? width : space + 1);
    }
    wrapped.push_back(rest);
  }
  return wrapped;
}

std::wstring Shortened(std::wstring text, int columns) {
  if (std::ssize(text) <= columns) return text;
  const std::wstring mark = HasUnicode() ? L"…" : L"...";
  text.resize(std::max<int64_t>(columns - std::ssize(mark), 0));
  return text + mark;
}

void Canvas::Put(int column, int row, wchar_t glyph, Style style) {
  if (column >= 0 && column < extent_.columns && row >= 0 && row < extent_.rows)
    marks_[row * extent_.columns + column] = {glyph, style};
}

int Canvas::Write(int column, int row, std::wstring_view text, Style style) {
  for (const wchar_t glyph : text) Put(column++, row, glyph, style);
  return column;
}

void Canvas::Paste(int column, int row, const Canvas& part) {
  for (int y = 0; y < part.extent_.rows; ++y) {
    for (int x = 0; x < part.extent_.columns; ++x)
      Put(column + x, row + y, part.at(x, y).glyph, part.at(x, y).style);
  }
}

}  // namespace snakepit::cli::terminal
