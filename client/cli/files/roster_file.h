// Reads a class list, as a spreadsheet or a course system saves it.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_ROSTER_FILE_H_
#define SNAKEPIT_CLIENT_CLI_FILES_ROSTER_FILE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace snakepit::cli {

// Returns the names, in UTF-8. Each is made of the `columns`, which are
// headings or numbers from 1. With none, it looks for the usual headings.
absl::StatusOr<std::vector<std::string>> ReadRoster(
    const std::string& path, const std::vector<std::string>& columns);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_ROSTER_FILE_H_
