#include "client/cli/flags/name_flag.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {

void NameFlag::AddTo(std::vector<Flag>& flags) {
  flags.push_back({"--name", "TEXT",
                   "What to call the bot in results; repeat it for the next",
                   &names_});
}

absl::StatusOr<std::vector<std::string>> NameFlag::Read(size_t bots) const {
  constexpr size_t kMaxNameBytes = 200;
  if (names_.size() > bots) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--name is given more often than there are bots to name (", bots, ")"));
  }
  std::vector<std::string> names(bots);
  for (size_t i = 0; i < names_.size(); ++i) {
    const absl::string_view name = absl::StripAsciiWhitespace(names_[i]);
    if (name.empty() || name.size() > kMaxNameBytes ||
        Printable(name) != name || absl::StrContains(name, '\n')) {
      return absl::InvalidArgumentError(
          absl::StrCat("--name is ", Quoted(names_[i]), ", but must be 1 to ",
                       kMaxNameBytes, " bytes of printable text on one line"));
    }
    names[i] = std::string(name);
  }
  return names;
}

}  // namespace snakepit::cli
