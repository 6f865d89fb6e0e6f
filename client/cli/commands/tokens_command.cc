// snakepit tokens

#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/roster_file.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/cells.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"

namespace snakepit::cli {
namespace {

// Returns a name as the file can hold it: on one line, and with no double
// quote.
std::string TidyName(const std::string& given) {
  std::string name = absl::StrReplaceAll(
      given, {{"\"", "'"}, {"\u00a0", " "}, {"\n", " "}, {"\t", " "}});
  absl::RemoveExtraAsciiWhitespace(&name);
  return name;
}

// Two names are one user if these are equal, as they are to the server.
std::string UserKey(const std::string& given) {
  const std::string name = TidyName(given);
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(name.data()), name.size(),
      &folded, UTF8PROC_COMPOSE,
      [](utf8proc_int32_t letter, void*) { return utf8proc_tolower(letter); },
      nullptr);
  std::string key(folded, folded + std::max<utf8proc_ssize_t>(size, 0));
  std::free(folded);
  return key;
}

// No two names give the same, and none leaves the folder.
std::string HandOutName(const std::string& name) {
  std::string file;
  for (const char letter : name) {
    const bool is_special = absl::StrContains("/\\:*?<>|%", letter);
    file +=
        is_special ? absl::StrFormat("%%%02X", letter) : std::string(1, letter);
  }
  return file + ".token";
}

// Appends, so that the old tokens are never at risk, and the file keeps its
// owner.
absl::Status AppendToFile(const std::string& path, const std::string& text) {
  const client::File file(std::fopen(path.c_str(), "abe"));
  if (file != nullptr && std::fputs(text.c_str(), file.get()) >= 0 &&
      std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0)
    return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("cannot write ", Quoted(path), ": ", std::strerror(errno)));
}

class TokensCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    return {
        {"ROSTER", "", "A class list in CSV, with a row for each person",
         &roster_},
        {"--out", "FILE",
         "The server's token file, to which new people are added (default: "
         "tokens)",
         &out_},
        {"--column", "HEADING",
         "The column of the names, or its number; repeat it to join several",
         &columns_},
        {"--add", "NAME",
         "One who is not on the list, such as an organizer; repeat it for more",
         &others_},
        {"--hand-out", "FOLDER", "Also write a NAME.token for each there",
         &hand_out_}};
  }

  absl::Status Run() override {
    if (!roster_.has_value())
      return absl::InvalidArgumentError("ROSTER is required (see --help)");
    const std::string out = out_.value_or("tokens");
    std::error_code ignored;
    if (std::filesystem::equivalent(*roster_, out, ignored))
      return absl::InvalidArgumentError(
          "--out is the roster itself: name another file");
    ASSIGN_OR_RETURN(const auto names, ReadNames());
    std::string old;
    if (std::filesystem::exists(out, ignored)) {
      ASSIGN_OR_RETURN(old, client::ReadTextFile(out, size_t{16} << 20));
    }
    std::map<std::string, std::string> lines;  // By UserKey.
    std::vector<std::string> unlisted;
    for (const absl::string_view line : absl::StrSplit(old, '\n')) {
      const std::vector<std::string> fields = TokenLineFields(line);
      if (fields.size() < 2) continue;
      const std::string name =
          absl::StrJoin(fields.begin(), fields.end() - 1, " ");
      lines[UserKey(name)] = absl::StrCat(line, "\n");
      if (!names.contains(UserKey(name))) unlisted.push_back(name);
    }
    std::string added = old.empty() || old.ends_with('\n') ? "" : "\n";
    size_t fresh = 0;
    for (const auto& [key, name] : names) {
      if (lines.contains(key)) continue;
      std::string secret(16, '\0');
      if (getentropy(secret.data(), secret.size()) != 0)
        return absl::UnavailableError("the system gives no random numbers");
      added += lines[key] =
          absl::StrCat("\"", name, "\",", absl::BytesToHexString(secret), "\n");
      ++fresh;
    }
    umask(S_IRWXG | S_IRWXO);
    RETURN_IF_ERROR(AppendToFile(out, added));
    std::cout << "Added " << Plural(fresh, "token") << " to " << OneLine(out)
              << ", and kept " << lines.size() - fresh << ".\n";
    if (!unlisted.empty())
      std::cout << "Not on the list, but kept: "
                << OneLine(absl::StrJoin(unlisted, "; ")) << '\n';
    if (fresh > 0 && !old.empty())
      std::cout << "A running server reads it again at SIGHUP.\n";
    if (!hand_out_.has_value()) return absl::OkStatus();
    std::filesystem::create_directories(*hand_out_, ignored);
    for (const auto& [key, name] : names) {
      RETURN_IF_ERROR(client::WriteFile(*hand_out_ + "/" + HandOutName(name),
                                        lines.at(key)));
    }
    return absl::OkStatus();
  }

 private:
  // Returns them by UserKey.
  absl::StatusOr<std::map<std::string, std::string>> ReadNames() const {
    constexpr size_t kMaxNameBytes = 200;
    ASSIGN_OR_RETURN(std::vector<std::string> listed,
                     ReadRoster(*roster_, columns_));
    const size_t on_list = listed.size();
    listed.insert(listed.end(), others_.begin(), others_.end());
    std::map<std::string, std::string> names;
    for (size_t i = 0; i < listed.size(); ++i) {
      const std::string name = TidyName(listed[i]);
      if (name.empty() || name.size() > kMaxNameBytes ||
          OneLine(name) != name) {
        return absl::InvalidArgumentError(
            absl::StrCat("the name ", Quoted(name), " must be 1 to ",
                         kMaxNameBytes, " bytes of printable text"));
      }
      if (!names.emplace(UserKey(name), name).second && i < on_list) {
        return absl::InvalidArgumentError(
            absl::StrCat(Quoted(name),
                         " is on the list twice, and would be one user. Make "
                         "the names differ, or add a --column that does"));
      }
    }
    return names;
  }

  FlagText roster_;
  FlagText out_;
  std::vector<std::string> columns_;
  std::vector<std::string> others_;
  FlagText hand_out_;
};

}  // namespace

std::unique_ptr<Command> MakeTokensCommand() {
  return std::make_unique<TokensCommand>();
}

}  // namespace snakepit::cli
