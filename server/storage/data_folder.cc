#include "server/storage/data_folder.h"

#include <sys/file.h>

#include <cerrno>
#include <system_error>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"

namespace snakepit {

absl::StatusOr<std::unique_ptr<DataFolder>> DataFolder::Lock(
    const std::filesystem::path& path) {
  const auto cannot_open = [&](absl::string_view why) {
    return absl::UnavailableError(
        absl::StrCat("cannot open ", path.string(), ": ", why));
  };
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) return cannot_open(error.message());
  auto folder = absl::WrapUnique(new DataFolder(path));
  const int descriptor = folder->descriptor_.get();
  if (descriptor < 0)
    return cannot_open(std::generic_category().message(errno));
  // A file system that has no locks fails in another way, and is used unlocked.
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return cannot_open("another server is using it; stop that first");
  return folder;
}

}  // namespace snakepit
