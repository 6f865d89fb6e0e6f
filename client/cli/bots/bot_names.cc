#include "client/cli/bots/bot_names.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {
namespace {

constexpr auto kInterpreters =
    std::to_array<std::pair<const char*, const char*>>({{".js", "node"},
                                                        {".mjs", "node"},
                                                        {".cjs", "node"},
                                                        {".ts", "npx tsx"},
                                                        {".sh", "sh"},
                                                        {".rb", "ruby"},
                                                        {".pl", "perl"},
                                                        {".php", "php"},
                                                        {".lua", "lua"},
                                                        {".jl", "julia"},
                                                        {".go", "go run"},
                                                        {".java", "java"},
                                                        {".jar", "java -jar"}});

// HOST:PORT, perhaps with a path. A built-in bot has key=value after its colon.
bool LooksLikeAddress(absl::string_view text) {
  text = text.substr(0, text.find_first_of("/?"));
  const size_t colon = text.rfind(':');
  if (colon == absl::string_view::npos || absl::StrContains(text, '='))
    return false;
  const absl::string_view host = text.substr(0, colon);
  const absl::string_view port = text.substr(colon + 1);
  // "random:5" is more likely a slip for a parameter than a host.
  const bool is_host = host.find_first_of(".[") != absl::string_view::npos ||
                       host == "localhost" || port.size() >= 4;
  return is_host && !port.empty() &&
         std::ranges::all_of(port, absl::ascii_isdigit);
}

// Returns the command that the text seems to mean, or an empty one.
std::string CommandMeant(const std::string& text) {
  // Only a built-in bot's parameters, which may name any file, have a colon.
  if (absl::StrContains(text, ':')) return "";
  for (const auto& [ending, interpreter] : kInterpreters) {
    if (!absl::EndsWithIgnoreCase(text, ending)) continue;
    return absl::StartsWith(text, interpreter) && absl::StrContains(text, ' ')
               ? text
               : absl::StrCat(interpreter, " ", text);
  }
  // Some disks mark every file as a program.
  if (absl::StrContains(absl::AsciiStrToLower(text), ".json")) return "";
  std::error_code ignored;
  const bool is_program = absl::StrContains(text, '/') &&
                          std::filesystem::is_regular_file(text, ignored) &&
                          access(text.c_str(), X_OK) == 0;
  return is_program ? text : "";
}

}  // namespace

std::optional<OwnBotName> ParseOwnBotName(absl::string_view text) {
  using Kind = OwnBotName::Kind;
  const std::string whole(absl::StripAsciiWhitespace(text));
  const std::string lower = absl::AsciiStrToLower(whole);
  if (lower.starts_with("exec:"))
    return OwnBotName{Kind::kCommand, whole.substr(5)};
  if (lower.starts_with("http://") || lower.starts_with("https://"))
    return OwnBotName{Kind::kBattlesnake, whole};
  // Not a parameter's value, nor a command that lacks its "exec:".
  if ((lower.ends_with(".js") || lower.ends_with(".mjs")) &&
      (access(whole.c_str(), F_OK) == 0 ||
       lower.find_first_of(": ") == std::string::npos)) {
    return OwnBotName{Kind::kJavaScriptFile, whole};
  }
  const size_t ending = lower.find(".py:");
  if (lower.ends_with(".py") &&
      (ending == std::string::npos || access(whole.c_str(), F_OK) == 0)) {
    return OwnBotName{Kind::kPythonFile, whole};
  }
  if (ending == std::string::npos) return std::nullopt;
  return OwnBotName{Kind::kPythonFile, whole.substr(0, ending + 3),
                    whole.substr(ending + 4)};
}

absl::Status CheckBotSpelling(absl::string_view text) {
  const std::string name(absl::StripAsciiWhitespace(text));
  if (LooksLikeAddress(name)) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(name), " is not a bot. For a Battlesnake, write ",
        Printable("http://" + name), "; for a Snakepit server, --server"));
  }
  const std::string command = CommandMeant(name);
  if (command.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(name),
      " is not a bot. For a program, write 'exec:", Printable(command), "'"));
}

bool NamesResultFile(const std::string& text) {
  if (NamesOwnBot(text) || !CheckBotSpelling(text).ok()) return false;
  std::error_code ignored;
  // A file that happens to be named like a built-in bot needs a ./ before it.
  const bool looks_like_path = text.find_first_of("./") != std::string::npos;
  return absl::EndsWithIgnoreCase(text, ".jsonl") ||
         (looks_like_path && std::filesystem::exists(text, ignored));
}

}  // namespace snakepit::cli
