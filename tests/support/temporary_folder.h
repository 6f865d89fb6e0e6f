// A locked data folder for one test, which is removed afterwards.

#ifndef SNAKEPIT_TESTS_SUPPORT_TEMPORARY_FOLDER_H_
#define SNAKEPIT_TESTS_SUPPORT_TEMPORARY_FOLDER_H_

#include <unistd.h>

#include <filesystem>
#include <memory>
#include <string>

#include "gtest/gtest.h"
#include "server/storage/data_folder.h"
#include "tests/support/support.h"

namespace snakepit {

class TemporaryFolder {
 public:
  ~TemporaryFolder() { std::filesystem::remove_all(folder_->path()); }

  const DataFolder& get() const { return *folder_; }

 private:
  std::unique_ptr<DataFolder> folder_ = Must(DataFolder::Lock(
      testing::TempDir() + "snakepit-data-" + std::to_string(getpid())));
};

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SUPPORT_TEMPORARY_FOLDER_H_
