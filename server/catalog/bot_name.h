// Splits the text that names a bot into its parts. The syntax is
// `name:key=value,key="a value, with = in it"`.

#ifndef SNAKEPIT_SERVER_CATALOG_BOT_NAME_H_
#define SNAKEPIT_SERVER_CATALOG_BOT_NAME_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace snakepit {

struct BotName {
  std::string name;
  std::vector<std::pair<std::string, std::string>> arguments;
};

// Returns the parts of `text`, or INVALID_ARGUMENT if it is malformed. It
// lowers the case of the name and the keys, and drops white space around every
// part. It does not check that the bot exists.
absl::StatusOr<BotName> ParseBotName(absl::string_view text);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_CATALOG_BOT_NAME_H_
