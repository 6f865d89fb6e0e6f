#include "server/contests/records.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "server/access/token_file.h"
#include "server/base/errors.h"
#include "server/base/sha256.h"

namespace snakepit::contests {
namespace {

constexpr char kAnonymous[] = "entry:";
constexpr char kHeld[] = "held:";

}  // namespace

void Entrant::SetAnonymous(absl::string_view identity) {
  // No name has a line feed.
  owner = absl::StrCat(kAnonymous, absl::AsciiStrToLower(name),
                       identity.empty() ? "" : "\n" + Sha256Hex(identity));
  user = name;
}

bool Entrant::is_anonymous() const { return owner.starts_with(kAnonymous); }

void Entrant::SetHeldFor(const std::string& user_name) {
  owner = kHeld + OwnerNamed(user_name);
  user = FoldName(user_name);
  name = user_name;
}

bool Entrant::is_held() const { return owner.starts_with(kHeld); }

std::string Entrant::Person() const {
  return std::string(absl::StripPrefix(owner, kHeld));
}

bool Entry::IsMeantBy(const Entrant& entrant) const {
  return owner == entrant.owner && built_in == entrant.built_in &&
         revision == entrant.revision &&
         (is_held() || absl::EqualsIgnoreCase(name, entrant.name) ||
          absl::EqualsIgnoreCase(given_name, entrant.name));
}

uint64_t Entry::Seed(uint32_t number) const {
  return Sha256Number(absl::StrCat(secret, " ", number));
}

int64_t TimeNow() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

absl::StatusOr<std::string> CleanName(absl::string_view name,
                                      absl::string_view field) {
  constexpr size_t kMaxNameBytes = 64;
  name = absl::StripAsciiWhitespace(name);
  if (name.empty() || name.size() > kMaxNameBytes) {
    return InvalidField(
        field, absl::StrCat("has ", name.size(), " bytes, but must have 1 to ",
                            kMaxNameBytes));
  }
  unsigned char before = 0;
  for (const unsigned char byte : name) {
    // U+0080 to U+009F are control characters too.
    if (absl::ascii_iscntrl(byte) || (before == 0xc2 && byte < 0xa0)) {
      return InvalidField(
          field,
          absl::StrCat("is ", Quote(name), ", which has a control character"));
    }
    before = byte;
  }
  return std::string(name);
}

}  // namespace snakepit::contests
