// Text for people to read in a terminal.

#ifndef SNAKEPIT_CLIENT_CLI_TEXT_H_
#define SNAKEPIT_CLIENT_CLI_TEXT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace snakepit::cli {

// Escapes control characters but for line feeds, and bytes that are not UTF-8,
// so that no text can drive the terminal.
std::string Printable(absl::string_view text);

// Printable, on one line, shortened and in quotes.
std::string Quoted(absl::string_view text);

// With commas between thousands.
std::string Grouped(uint64_t number);
std::string Grouped(double number, int decimals);

// Lines up rows of cells. `alignment` has an l or an r for each column.
std::string Columns(const std::vector<std::vector<std::string>>& rows,
                    absl::string_view alignment);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_TEXT_H_
