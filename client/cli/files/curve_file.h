// Reads the learning curve that `snakepit train --format csv` prints.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_CURVE_FILE_H_
#define SNAKEPIT_CLIENT_CLI_FILES_CURVE_FILE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit::cli {

// Whether `text`, as ReadTextFile returns it, begins with a curve's heading. A
// spreadsheet may have put some lines before that, such as a title or "sep=;".
bool IsLearningCurve(const std::string& text);

// Returns only the games and the mean and best apples of each point. The output
// of a resumed training may be appended, heading and all. Errors are
// INVALID_ARGUMENT, and name `path` and the line.
absl::StatusOr<std::vector<v1::TrainingProgress>> ParseLearningCurve(
    const std::string& path, const std::string& text);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_CURVE_FILE_H_
