// The file of bearer tokens: TOKEN or NAME TOKEN on each line.

#ifndef SNAKEPIT_SERVER_ACCESS_TOKEN_FILE_H_
#define SNAKEPIT_SERVER_ACCESS_TOKEN_FILE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace snakepit {

// One line of the file.
struct TokenEntry {
  // The token's SHA-256. The token itself is not kept, so nothing can log it.
  std::string digest;
  // What its sessions are stored under: its name, or else its digest.
  std::string owner;
  // For the log: its name, or else its line number.
  std::string label;
};

// Returns a name as it is stored and shown: in lower case, with each accent in
// one form. It is empty if `name` is not UTF-8.
std::string FoldName(absl::string_view name);

// Returns the owner of the tokens with that name.
std::string OwnerNamed(absl::string_view name);

// Returns the entries, skipping blank lines and # comments. A token that could
// be guessed is an error. Errors give the line's number, and never quote it.
absl::StatusOr<std::vector<TokenEntry>> ParseTokenFile(absl::string_view text);

// Reads and parses the file of --tokens. Errors are INVALID_ARGUMENT.
absl::StatusOr<std::vector<TokenEntry>> ReadTokenFile(const std::string& path);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ACCESS_TOKEN_FILE_H_
