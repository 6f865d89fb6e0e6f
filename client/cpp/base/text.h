// Puts users' text and large numbers into messages for people to read.

#ifndef SNAKEPIT_CLIENT_CPP_BASE_TEXT_H_
#define SNAKEPIT_CLIENT_CPP_BASE_TEXT_H_

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace snakepit::client {

// Returns the text with \xNN for each byte that is not UTF-8 or belongs to a
// control character, so that no text can drive a terminal. Line feeds stay.
std::string Printable(absl::string_view text);

// Returns the text as Printable does, but on one line.
std::string OneLine(absl::string_view text);

// Returns at most `count` characters of UTF-8, and never a part of one.
absl::string_view FirstCharacters(absl::string_view text, size_t count);

// Returns the text as OneLine does, but shortened and in quotes.
std::string Quoted(absl::string_view text);

// Returns the text as one cell of CSV, which no spreadsheet takes for a
// formula.
std::string TextCell(const std::string& text);

// Returns the number with commas between thousands, as in "1,203".
std::string Grouped(uint64_t number);
std::string Grouped(double number, int decimals);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_BASE_TEXT_H_
