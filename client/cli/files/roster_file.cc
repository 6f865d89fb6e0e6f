#include "client/cli/files/roster_file.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"
#include "client/cli/files/csv_text.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"

namespace snakepit::cli {
namespace {

using Headings = std::vector<std::string>;

// The best first. Everyone sees a name, so an e-mail address comes last.
constexpr auto kUsualHeadings = std::to_array<const char*>(
    {"username", "user", "login", "first name+last name", "first name+surname",
     "given name+family name", "first+last", "full name", "student name",
     "name", "names", "student", "students", "email", "email address"});

// Where the names are.
struct RosterLayout {
  Rows rows;  // Those below the heading.
  std::vector<size_t> columns = {};
};

std::string HeadingKey(absl::string_view heading) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(heading),
                             {{" ", ""}, {"_", ""}, {"-", ""}});
}

// A title or a "sep=" line may stand above the heading.
std::optional<RosterLayout> FindHeadings(const Rows& rows,
                                         const Headings& wanted) {
  constexpr size_t kMostRowsAbove = 10;
  for (size_t row = 0; row < std::min(rows.size(), kMostRowsAbove); ++row) {
    std::vector<size_t> columns;
    for (const std::string& heading : wanted) {
      const auto found =
          std::ranges::find(rows[row], HeadingKey(heading), HeadingKey);
      if (found != rows[row].end())
        columns.push_back(found - rows[row].begin());
    }
    if (columns.size() == wanted.size())
      return RosterLayout{Rows(rows.begin() + row + 1, rows.end()), columns};
  }
  return std::nullopt;
}

// Returns the one that splits the most rows. Commas lose a tie, and are not
// looked for under a lone heading, since each name may have one: "Lee, Ann".
char SeparatorOf(const std::string& text) {
  const auto rows_split = [&](char separator) {
    return std::ranges::count_if(CsvRows(text, separator), [](const auto& row) {
      return row.size() > 1;
    });
  };
  const char other = std::ranges::max({';', '\t', '|'}, {}, rows_split);
  const Rows by_comma = CsvRows(text, ',');
  const bool has_lone_heading =
      !by_comma.empty() && by_comma[0].size() == 1 &&
      std::ranges::count(kUsualHeadings, HeadingKey(by_comma[0][0]),
                         HeadingKey) > 0;
  return rows_split(',') > rows_split(other) && !has_lone_heading ? ',' : other;
}

absl::StatusOr<RosterLayout> FindLayout(const std::string& text,
                                        const Headings& given) {
  Rows rows = CsvRows(text, SeparatorOf(text));
  if (!rows.empty() && absl::StartsWithIgnoreCase(rows[0][0], "sep="))
    rows.erase(rows.begin());
  if (auto layout = given.empty() ? std::nullopt : FindHeadings(rows, given))
    return *layout;
  RosterLayout layout = {rows};
  for (const char* usual : kUsualHeadings) {
    if (auto found = FindHeadings(rows, absl::StrSplit(usual, '+'))) {
      layout = *std::move(found);
      break;
    }
  }
  size_t width = 1;
  for (const auto& row : rows) width = std::max(width, row.size());
  if (given.empty() && width == 1) layout.columns = {0};
  if (!given.empty()) layout.columns.clear();
  for (const std::string& word : given) {
    size_t number = 0;
    if (absl::SimpleAtoi(word, &number) && number >= 1 && number <= width)
      layout.columns.push_back(number - 1);
  }
  if (layout.columns.size() >= std::max<size_t>(given.size(), 1)) return layout;
  return absl::InvalidArgumentError(absl::StrCat(
      given.empty() ? "it has no heading such as Name"
                    : "it lacks a column of --column",
      ". Give --column with a heading, or a number from 1 to ", width,
      rows.empty()
          ? ""
          : ". Its first row is " + Quoted(absl::StrJoin(rows[0], " | "))));
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadRoster(
    const std::string& path, const std::vector<std::string>& columns) {
  constexpr size_t kMaxBytes = size_t{4} << 20;
  const auto bad = [&](absl::string_view why) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot use ", Quoted(path), ": ", why));
  };
  ASSIGN_OR_RETURN(std::string text, client::ReadTextFile(path, kMaxBytes));
  if (absl::StrContains(text, '\0'))
    return bad("it is not text. Save the sheet as CSV");
  // Excel's plain CSV is in the code page of its Windows.
  std::string utf8 = text;
  if (!client::Decode("UTF-8", utf8) && !client::Decode("WINDOWS-1252", text))
    return bad("its encoding is unknown. Save the sheet as CSV UTF-8");
  const absl::StatusOr<RosterLayout> layout = FindLayout(text, columns);
  if (!layout.ok()) return bad(layout.status().message());
  std::vector<std::string> names;
  for (const auto& row : layout->rows) {
    std::string name;
    for (const size_t column : layout->columns)
      if (column < row.size()) absl::StrAppend(&name, " ", row[column]);
    if (absl::StripAsciiWhitespace(name).empty())
      return bad("the row " + Quoted(absl::StrJoin(row, " | ")) +
                 " has no name. Fill it in, or choose another --column");
    names.push_back(std::move(name));
  }
  if (names.empty()) return bad("it lists nobody");
  return names;
}

}  // namespace snakepit::cli
