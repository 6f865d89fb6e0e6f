#include "client/cli/files/curve_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"
#include "client/cli/files/csv_text.h"

namespace snakepit::cli {
namespace {

// Where a file has the columns that are read. A spreadsheet may have saved it
// with another separator, in another order, or with decimal commas.
struct CurveLayout {
  char separator;
  size_t cell_count;
  std::array<size_t, 3> columns;  // Games, mean apples and most apples.
};

// Splits one line into its cells, trimmed and in lower case.
std::vector<std::string> CurveCells(absl::string_view line, char separator) {
  const Rows rows = CsvRows(absl::AsciiStrToLower(line), separator);
  return rows.empty() ? Rows::value_type() : rows.front();
}

std::optional<CurveLayout> ReadCurveHeading(absl::string_view line) {
  for (const char separator : kCsvSeparators) {
    const std::vector<std::string> names = CurveCells(line, separator);
    const auto place = [&](const char* name) -> size_t {
      return std::ranges::find(names, name) - names.begin();
    };
    const CurveLayout layout = {
        separator,
        names.size(),
        {place("games"), place("mean_apples"), place("max_apples")}};
    if (std::ranges::max(layout.columns) < names.size()) return layout;
  }
  return std::nullopt;
}

std::optional<v1::TrainingProgress> ParseCurvePoint(absl::string_view line,
                                                    const CurveLayout& layout) {
  std::vector<std::string> cells = CurveCells(line, layout.separator);
  if (cells.size() < layout.cell_count) return std::nullopt;
  std::array<double, 3> numbers = {};
  for (size_t i = 0; i < numbers.size(); ++i) {
    std::string& cell = cells[layout.columns[i]];
    // In a count, a comma could as well group thousands.
    const bool is_count = i != 1;
    if (!is_count) std::ranges::replace(cell, ',', '.');
    if (!absl::SimpleAtod(cell, &numbers[i]) || std::isnan(numbers[i]) ||
        numbers[i] < 0 || numbers[i] > 1e15 ||
        (is_count && numbers[i] != std::floor(numbers[i]))) {
      return std::nullopt;
    }
  }
  v1::TrainingProgress point;
  point.set_games(static_cast<uint64_t>(numbers[0]));
  point.set_mean_apples(numbers[1]);
  point.set_max_apples(static_cast<uint64_t>(numbers[2]));
  return point;
}

}  // namespace

bool IsLearningCurve(const std::string& text) {
  constexpr int kMostLinesBeforeHeading = 10;
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(text);
  if (absl::StartsWith(rest, "{")) return false;  // A result file.
  int lines = 0;
  for (const absl::string_view line : absl::StrSplit(rest, '\n')) {
    if (ReadCurveHeading(line).has_value()) return true;
    if (++lines > kMostLinesBeforeHeading) break;
  }
  return false;
}

absl::StatusOr<std::vector<v1::TrainingProgress>> ParseLearningCurve(
    const std::string& path, const std::string& text) {
  std::vector<v1::TrainingProgress> curve;
  std::optional<CurveLayout> layout;
  size_t number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (line.find_first_not_of(" \t,;|") == absl::string_view::npos) continue;
    if (const std::optional<CurveLayout> heading = ReadCurveHeading(line)) {
      layout = heading;
      continue;
    }
    if (!layout.has_value()) continue;
    const std::optional<v1::TrainingProgress> point =
        ParseCurvePoint(line, *layout);
    // A killed training may leave its last line unfinished.
    const bool is_cut_off = line.end() == text.data() + text.size();
    if (!point.has_value() && is_cut_off) break;
    if (!point.has_value()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(path), " is not a whole learning curve: line ",
                       number, " is ", Quoted(line)));
    }
    // A training that went back to an earlier save replaces what came after.
    while (!curve.empty() && curve.back().games() >= point->games())
      curve.pop_back();
    curve.push_back(*point);
  }
  if (!curve.empty()) return curve;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(path), " holds no point of a learning curve"));
}

}  // namespace snakepit::cli
