// Reads text files as editors on any system save them, and writes files safely.

#ifndef SNAKEPIT_CLIENT_CPP_BASE_TEXT_FILE_H_
#define SNAKEPIT_CLIENT_CPP_BASE_TEXT_FILE_H_

#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <system_error>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace snakepit::client {

struct FileCloser {
  void operator()(FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<FILE, FileCloser>;

// Returns the content as UTF-8 with no byte order mark, and with a line feed
// for every kind of line end. UTF-16 is recognised by its mark. Errors are
// INVALID_ARGUMENT and name the file.
absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         size_t max_bytes);

// Turns text in one of iconv's encodings into UTF-8. Returns false if it is not
// in that encoding.
bool Decode(const char* encoding, std::string& text);

// Gives `on_piece` the same text piece by piece, and stops at its first error.
absl::Status ReadTextPieces(
    const std::string& path, size_t max_bytes,
    const std::function<absl::Status(absl::string_view)>& on_piece);

// Writes a temporary file and renames it, so that whatever happens, `path`
// holds either its old content or all of the new.
std::error_code ReplaceFile(const std::string& path, absl::string_view bytes);

// Replaces a regular file in that way, and writes through a link or a device.
// Errors are UNAVAILABLE and name the file.
absl::Status WriteFile(const std::string& path, const std::string& content);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_BASE_TEXT_FILE_H_
