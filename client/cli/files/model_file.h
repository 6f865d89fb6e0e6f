// Reads and saves the model files of the `net` bot, whose content only the
// server understands.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_MODEL_FILE_H_
#define SNAKEPIT_CLIENT_CLI_FILES_MODEL_FILE_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::cli {

// Returns the file's bytes. Errors are INVALID_ARGUMENT and name the file.
absl::StatusOr<std::string> ReadModelFile(const std::string& path);

// Saves the model so that, whatever happens, `path` holds either its old
// content or all of the new.
absl::Status SaveModelFile(const std::string& path, absl::string_view bytes);

// If the bot is net:model=FILE, reads the file into an attachment. Call it only
// on a bot from flags: a stored file must not choose what is sent to a server.
absl::Status AttachModel(v1::BotSpec& bot);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_MODEL_FILE_H_
