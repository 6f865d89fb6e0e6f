#include "client/cpp/base/text_file.h"

#include <iconv.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/text.h"

namespace snakepit::client {
namespace {

// Windows PowerShell writes UTF-16 when output is redirected to a file.
bool DecodeUtf16(std::string& text) {
  std::string decoded(2 * text.size(), '\0');
  char* in = text.data();
  char* out = decoded.data();
  size_t in_left = text.size();
  size_t out_left = decoded.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<intptr_t>(converter) == -1) return false;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text = decoded.substr(0, decoded.size() - out_left);
  return in_left == 0;
}

std::error_code LastError() { return {errno, std::generic_category()}; }

bool WriteAll(const File& file, absl::string_view bytes) {
  return file != nullptr &&
         std::fwrite(bytes.data(), 1, bytes.size(), file.get()) ==
             bytes.size() &&
         std::fflush(file.get()) == 0;
}

std::error_code WriteInPlace(const std::string& path, absl::string_view bytes) {
  File file(std::fopen(path.c_str(), "wbe"));
  if (WriteAll(file, bytes) && std::fclose(file.release()) == 0) return {};
  return LastError();
}

}  // namespace

absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         size_t max_bytes) {
  const auto fail = [&](const auto&... why) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read ", Quoted(path), ": ", why...));
  };
  const File file(std::fopen(path.c_str(), "rbe"));
  if (file == nullptr) return fail(std::strerror(errno));
  std::string text;
  std::array<char, 65536> buffer{};
  while (const size_t count =
             std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    text.append(buffer.data(), count);
    if (text.size() > max_bytes)
      return fail("it is larger than ", Grouped(max_bytes), " bytes");
  }
  if (std::ferror(file.get()) != 0) return fail(std::strerror(errno));
  const bool is_utf16 =
      absl::StartsWith(text, "\xff\xfe") || absl::StartsWith(text, "\xfe\xff");
  if (is_utf16 && !DecodeUtf16(text)) return fail("its UTF-16 is damaged");
  return absl::StrReplaceAll(absl::StripPrefix(text, "\xef\xbb\xbf"),
                             {{"\r\n", "\n"}, {"\r", "\n"}});
}

std::error_code ReplaceFile(const std::string& path, absl::string_view bytes) {
  const std::string draft = absl::StrCat(path, ".", getpid(), ".tmp");
  // A killed run may have left one. "x" refuses to follow a link put there.
  std::remove(draft.c_str());
  const File file(std::fopen(draft.c_str(), "wbxe"));
  if (WriteAll(file, bytes) && fsync(fileno(file.get())) == 0 &&
      std::rename(draft.c_str(), path.c_str()) == 0) {
    return {};
  }
  const std::error_code error = LastError();
  std::remove(draft.c_str());
  return error;
}

absl::Status WriteFile(const std::string& path, const std::string& content) {
  // Renaming would replace a device or a link instead of writing to it.
  std::error_code ignored;
  const std::filesystem::file_status old =
      std::filesystem::symlink_status(path, ignored);
  const std::error_code error = exists(old) && !is_regular_file(old)
                                    ? WriteInPlace(path, content)
                                    : ReplaceFile(path, content);
  if (!error) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("cannot write ", Quoted(path), ": ", error.message()));
}

}  // namespace snakepit::client
