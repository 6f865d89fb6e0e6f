// Formats text and tables for people to read in a terminal.

#ifndef SNAKEPIT_CLIENT_CLI_BASE_TEXT_H_
#define SNAKEPIT_CLIENT_CLI_BASE_TEXT_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "client/cpp/base/text.h"

namespace snakepit::cli {

// The commands word their messages as the library does.
using client::FirstCharacters;
using client::Grouped;
using client::OneLine;
using client::Printable;
using client::Quoted;

// Returns the one character that stands for a seat on a board.
inline char SeatMark(size_t seat) { return "0123456789ABCDEF"[seat % 16]; }

using Rows = std::vector<std::vector<std::string>>;

// Returns the rows as lines of text, with their cells lined up in columns.
// `alignment` has an l (left) or an r (right) for each column.
std::string Columns(const Rows& rows, absl::string_view alignment);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BASE_TEXT_H_
