// Splits the text that names a bot into its parts. The syntax is
// `name:key=value,key="a value, with = in it"`.

#ifndef SNAKEPIT_SERVER_BOTS_BOT_NAME_H_
#define SNAKEPIT_SERVER_BOTS_BOT_NAME_H_

#include <cstdint>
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

// Removes the key `revision` from `given`, and returns the revision to play:
// that one, or else `wanted` if it is not 0, or else `latest`. One above
// `latest` gives FAILED_PRECONDITION.
absl::StatusOr<int> TakeRevision(int latest, uint32_t wanted, BotName& given);

// Returns `name`, which may have parameters, with the key `revision` added.
std::string WithRevision(absl::string_view name, uint32_t revision);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BOTS_BOT_NAME_H_
