#include "server/access/token_file.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "server/access/setting_file.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

constexpr size_t kShortTokenBytes = 16;
constexpr size_t kMaxTokenBytes = 512;

bool IsWord(absl::string_view word) {
  return word.size() <= kMaxTokenBytes &&
         std::ranges::all_of(word, absl::ascii_isgraph);
}

}  // namespace

std::string OwnerNamed(absl::string_view name) {
  return "name:" + absl::AsciiStrToLower(name);
}

absl::StatusOr<std::vector<TokenEntry>> ParseTokenFile(absl::string_view text) {
  const std::string clean = absl::StrReplaceAll(
      absl::StripPrefix(text, "\xef\xbb\xbf"), {{"\r\n", "\n"}, {"\r", "\n"}});
  std::vector<TokenEntry> entries;
  std::set<std::string> digests;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(clean, '\n')) {
    const std::string place = absl::StrCat("line ", ++number);
    std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    words.erase(
        std::ranges::find_if(words, [](auto word) { return word[0] == '#'; }),
        words.end());
    if (words.empty()) continue;
    if (words.size() > 2 || !std::ranges::all_of(words, IsWord)) {
      return absl::InvalidArgumentError(
          absl::StrCat(place, " must be TOKEN or NAME TOKEN, each of at most ",
                       kMaxTokenBytes, " printable ASCII characters"));
    }
    const std::string digest = Sha256Hex(words.back());
    if (!digests.insert(digest).second)
      return absl::InvalidArgumentError(place + " repeats an earlier token");
    const bool is_named = words.size() == 2;
    const std::string name = absl::AsciiStrToLower(words.front());
    entries.push_back(
        {.digest = digest,
         .owner = is_named ? OwnerNamed(name) : "sha256:" + digest,
         .label = is_named ? name : place,
         .is_short = words.back().size() < kShortTokenBytes});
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
