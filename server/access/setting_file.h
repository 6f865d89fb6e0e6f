// Reads the small, secret files that the server's flags name.

#ifndef SNAKEPIT_SERVER_ACCESS_SETTING_FILE_H_
#define SNAKEPIT_SERVER_ACCESS_SETTING_FILE_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace snakepit {

// Returns the content of the file that `flag` names. Errors are those of
// BadFile.
absl::StatusOr<std::string> ReadSettingFile(absl::string_view flag,
                                            const std::string& path);

// Returns INVALID_ARGUMENT naming the flag and the file. `why` must not quote
// the file's content.
absl::Status BadFile(absl::string_view flag, const std::string& path,
                     absl::string_view why);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ACCESS_SETTING_FILE_H_
