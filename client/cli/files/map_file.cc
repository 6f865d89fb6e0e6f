#include "client/cli/files/map_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {

absl::StatusOr<v1::Rules> ParseMap(absl::string_view text) {
  v1::Rules rules;
  int line_number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++line_number;
    const absl::string_view row = absl::StripAsciiWhitespace(line);
    if (row.empty()) continue;
    if (const size_t bad = row.find_first_not_of("#.");
        bad != absl::string_view::npos) {
      return absl::InvalidArgumentError(absl::StrCat(
          "line ", line_number, ", column ", row.data() - line.data() + bad + 1,
          " has ", Quoted(row.substr(bad, 1)),
          ", but a map holds only # (wall) and . (open)"));
    }
    if (rules.has_width() && row.size() != rules.width()) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", line_number, " has ", row.size(),
                       " cells, but the first row has ", rules.width()));
    }
    for (size_t x = 0; x < row.size(); ++x) {
      if (row[x] != '#') continue;
      v1::Point* const wall = rules.add_walls();
      wall->set_x(static_cast<int>(x));
      wall->set_y(static_cast<int>(rules.height()));
    }
    rules.set_width(row.size());
    rules.set_height(rules.height() + 1);
  }
  if (!rules.has_width()) return absl::InvalidArgumentError("it has no rows");
  return rules;
}

}  // namespace snakepit::cli
