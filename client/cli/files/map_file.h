// Reads map files: a rectangle of # (wall) and . (open), a row a line.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_MAP_FILE_H_
#define SNAKEPIT_CLIENT_CLI_FILES_MAP_FILE_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::cli {

// Returns rules with the map's size and walls. Skips blank lines, and white
// space around a row. Errors name the line.
absl::StatusOr<v1::Rules> ParseMap(absl::string_view text);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_MAP_FILE_H_
