#include "server/access/setting_file.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace snakepit {
namespace {

constexpr std::streamsize kMaxSettingFileBytes = 4 << 20;

}  // namespace

absl::Status BadFile(absl::string_view flag, const std::string& path,
                     absl::string_view why) {
  return absl::InvalidArgumentError(absl::StrCat(flag, " ", path, ": ", why));
}

absl::StatusOr<std::string> ReadSettingFile(absl::string_view flag,
                                            const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(kMaxSettingFileBytes, '\0');
  if (file.read(text.data(), kMaxSettingFileBytes))
    return BadFile(flag, path, "it is too large");
  if (!file.eof())
    return BadFile(flag, path, std::generic_category().message(errno));
  return text.substr(0, file.gcount());
}

}  // namespace snakepit
