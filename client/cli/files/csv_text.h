// Splits CSV as spreadsheets save it.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_CSV_TEXT_H_
#define SNAKEPIT_CLIENT_CLI_FILES_CSV_TEXT_H_

#include <array>

#include "absl/strings/string_view.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {

inline constexpr std::array kCsvSeparators = {',', ';', '\t', '|'};

// Returns the rows that have any text, with their cells trimmed.
Rows CsvRows(absl::string_view text, char separator);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_CSV_TEXT_H_
