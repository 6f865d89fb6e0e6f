// An open file, closed on destruction.

#ifndef SNAKEPIT_SERVER_STORAGE_DESCRIPTOR_H_
#define SNAKEPIT_SERVER_STORAGE_DESCRIPTOR_H_

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace snakepit {

class Descriptor {
 public:
  // A new file is for this user alone, since a store may hold secrets such as
  // seeds.
  Descriptor(const std::filesystem::path& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  // It is negative if the file could not be opened, and errno then says why.
  int get() const { return number_; }

 private:
  const int number_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_DESCRIPTOR_H_
