#include "server/access/token_file.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "server/access/setting_file.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

constexpr size_t kMaxFieldBytes = 512;
constexpr char kSeparators[] = " \t,;";

// Splits a line up to its comment. A field in quotes may hold separators.
std::vector<absl::string_view> FieldsOf(absl::string_view line) {
  std::vector<absl::string_view> fields;
  size_t first = line.find_first_not_of(kSeparators);
  while (first < line.size() && line[first] != '#') {
    const bool opens_quote = line[first] == '"' || line[first] == '\'';
    size_t end = opens_quote ? line.find(line[first], first + 1) : line.npos;
    if (end == line.npos) {
      end = std::min(line.find_first_of(kSeparators, first), line.size());
      fields.push_back(line.substr(first, end - first));
    } else {
      fields.push_back(line.substr(first + 1, end - first - 1));
      ++end;
    }
    first = line.find_first_not_of(kSeparators, end);
  }
  return fields;
}

// What is left of a line that lacks its token is a name, an e-mail address or a
// column's heading. None of those may let anyone in.
bool IsGuessable(absl::string_view token) {
  const bool has_digit = std::ranges::any_of(token, absl::ascii_isdigit);
  const bool is_email = token.find('.', token.find('@')) != token.npos;
  return token.size() < (has_digit ? 16 : 32) || is_email ||
         std::set(token.begin(), token.end()).size() < 5;
}

// The words of a name come first, and the token last.
absl::StatusOr<TokenEntry> EntryOf(std::vector<absl::string_view> fields,
                                   const std::string& place) {
  const auto bad = [&](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat(place, why...));
  };
  const absl::string_view token = fields.back();
  fields.pop_back();
  if (token.size() > kMaxFieldBytes ||
      !std::ranges::all_of(token, absl::ascii_isgraph)) {
    return bad(" must be TOKEN or NAME TOKEN, with a token of at most ",
               kMaxFieldBytes, " printable ASCII characters");
  }
  if (IsGuessable(token)) {
    return bad(
        " ends in a token that could be guessed, or in none. A token has 16 "
        "or more varied characters with a digit among them, and is no e-mail "
        "address; make one with: openssl rand -hex 16");
  }
  const std::string digest = Sha256Hex(token);
  if (fields.empty()) return TokenEntry{digest, "sha256:" + digest, place};
  // Names are logged and shown, so a second token must not pass for a surname.
  if (!std::all_of(fields.begin() + 1, fields.end(), IsGuessable))
    return bad(" has two tokens; give each a line of its own");
  const std::string name = FoldName(absl::StrJoin(fields, " "));
  if (name.empty() || name.size() > kMaxFieldBytes ||
      std::ranges::any_of(name, absl::ascii_iscntrl)) {
    return bad(" must have a name of at most ", kMaxFieldBytes,
               " bytes of UTF-8 text");
  }
  return TokenEntry{digest, OwnerNamed(name), name};
}

}  // namespace

std::string FoldName(absl::string_view name) {
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(name.data()), name.size(),
      &folded, UTF8PROC_COMPOSE,
      [](utf8proc_int32_t letter, void*) { return utf8proc_tolower(letter); },
      nullptr);
  std::string text(folded, folded + std::max<utf8proc_ssize_t>(size, 0));
  std::free(folded);
  return text;
}

std::string OwnerNamed(absl::string_view name) {
  return "name:" + FoldName(absl::StripAsciiWhitespace(name));
}

absl::StatusOr<std::vector<TokenEntry>> ParseTokenFile(absl::string_view text) {
  const std::string clean = absl::StrReplaceAll(
      absl::StripPrefix(text, "\xef\xbb\xbf"), {{"\r\n", "\n"}, {"\r", "\n"}});
  std::vector<TokenEntry> entries;
  std::set<std::string> digests;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(clean, '\n')) {
    const std::string place = absl::StrCat("line ", ++number);
    const std::vector<absl::string_view> fields = FieldsOf(line);
    if (fields.empty()) continue;
    ASSIGN_OR_RETURN(TokenEntry entry, EntryOf(fields, place));
    if (!digests.insert(entry.digest).second)
      return absl::InvalidArgumentError(place + " repeats an earlier token");
    entries.push_back(std::move(entry));
  }
  if (entries.empty()) return absl::InvalidArgumentError("it holds no token");
  return entries;
}

absl::StatusOr<std::vector<TokenEntry>> ReadTokenFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadSettingFile("--tokens", path));
  absl::StatusOr<std::vector<TokenEntry>> entries = ParseTokenFile(text);
  if (!entries.ok())
    return BadFile("--tokens", path, entries.status().message());
  return entries;
}

}  // namespace snakepit
