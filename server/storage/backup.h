// One file that holds all databases of a data folder. docs/formats.md describes
// it.

#ifndef SNAKEPIT_SERVER_STORAGE_BACKUP_H_
#define SNAKEPIT_SERVER_STORAGE_BACKUP_H_

#include <deque>
#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/storage/data_folder.h"

namespace snakepit {

// Makes a backup of a folder that is in use. Each database is first copied to a
// nameless file beside it, so that a slow client cannot make its log grow. Not
// thread-safe.
class Backup {
 public:
  explicit Backup(const DataFolder& folder);
  ~Backup();

  // Copies a little more, and returns whether all is copied.
  absl::StatusOr<bool> CopySome();
  // After that, returns the backup's next bytes, or none at its end.
  absl::StatusOr<std::string> Read();

 private:
  class Copy;

  std::deque<std::unique_ptr<Copy>> copies_;
  std::string digest_;  // Of all that Read has returned.
  bool has_ended_ = false;
};

// Makes a backup the content of a data folder that no server is using. What was
// there, with its logs, moves to a new subfolder, whose path is returned; it is
// empty if there was nothing. A bad backup changes nothing. "-" stands for
// standard input.
absl::StatusOr<std::string> RestoreBackup(const std::string& backup,
                                          const std::filesystem::path& folder);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_BACKUP_H_
