#include "client/cli/files/csv_text.h"

#include <csv.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"

namespace snakepit::cli {

Rows CsvRows(absl::string_view text, char separator) {
  const auto add_cell = [](void* bytes, size_t size, void* rows) {
    static_cast<Rows*>(rows)->back().emplace_back(
        absl::StripAsciiWhitespace({static_cast<const char*>(bytes), size}));
  };
  const auto end_row = [](int /*ending*/, void* rows) {
    static_cast<Rows*>(rows)->emplace_back();
  };
  Rows rows(1);
  csv_parser parser;
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
  csv_fini(&parser, add_cell, end_row, &rows);
  csv_free(&parser);
  std::erase_if(rows, [](const auto& cells) {
    return std::ranges::all_of(
        cells, [](const std::string& cell) { return cell.empty(); });
  });
  return rows;
}

}  // namespace snakepit::cli
