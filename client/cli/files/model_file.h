// Model files, whose content only the server understands.

#ifndef SNAKEPIT_CLIENT_CLI_MODEL_FILE_H_
#define SNAKEPIT_CLIENT_CLI_MODEL_FILE_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::cli {

// Errors are INVALID_ARGUMENT and name the file.
absl::StatusOr<std::string> ReadModelFile(const std::string& path);

// Whatever happens, `path` holds either its old content or all of the new.
absl::Status SaveModelFile(const std::string& path, absl::string_view bytes);

// If the bot is net:model=FILE, reads the file into an attachment.
absl::Status AttachModel(v1::BotSpec& bot);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_MODEL_FILE_H_
