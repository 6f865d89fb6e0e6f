// The folder that --data-dir names, which holds a server's databases.

#ifndef SNAKEPIT_SERVER_STORAGE_DATA_FOLDER_H_
#define SNAKEPIT_SERVER_STORAGE_DATA_FOLDER_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "server/storage/descriptor.h"

namespace snakepit {

// Keeps other servers out of the folder for as long as it lives.
class DataFolder {
 public:
  // Creates the folder if it is missing, and locks it. UNAVAILABLE if it cannot
  // be opened or another server has it.
  static absl::StatusOr<std::unique_ptr<DataFolder>> Lock(
      const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit DataFolder(const std::filesystem::path& path)
      : path_(path), descriptor_(path, O_RDONLY | O_DIRECTORY) {}

  const std::filesystem::path path_;
  const Descriptor descriptor_;  // Closing it releases the lock.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_DATA_FOLDER_H_
