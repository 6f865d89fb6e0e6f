// Tells the ways of naming a bot on the command line apart, without starting or
// looking up anything.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_BOT_NAMES_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_BOT_NAMES_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace snakepit::cli {

struct OwnBotName {
  enum class Kind : uint8_t {
    kPythonFile,
    kJavaScriptFile,
    kCommand,
    kBattlesnake
  };

  Kind kind;
  // The file, the command or the URL.
  std::string target;
  // What follows the colon in "bot.py:depth=3".
  std::string parameters = {};
};

// Returns nothing unless the text is FILE.py[:PARAMETERS], FILE.js,
// exec:COMMAND or a URL.
std::optional<OwnBotName> ParseOwnBotName(absl::string_view text);

inline bool NamesOwnBot(absl::string_view text) {
  return ParseOwnBotName(text).has_value();
}

// For text that names no bot of your own: fails, with the spelling that was
// meant, if it looks like an address or a program.
absl::Status CheckBotSpelling(absl::string_view text);

// Returns whether an argument that could also be a bot is a file of games.
bool NamesResultFile(const std::string& text);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_BOT_NAMES_H_
