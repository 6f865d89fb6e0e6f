#include "client/cpp/base/text_file.h"

#include <iconv.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"

namespace snakepit::client {
namespace {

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

bool Decode(const char* encoding, std::string& text) {
  std::string decoded(3 * text.size(), '\0');
  char* in = text.data();
  char* out = decoded.data();
  size_t in_left = text.size();
  size_t out_left = decoded.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return false;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text = decoded.substr(0, decoded.size() - out_left);
  return in_left == 0;
}

absl::Status ReadTextPieces(
    const std::string& path, size_t max_bytes,
    const std::function<absl::Status(absl::string_view)>& on_piece) {
  const auto fail = [&](const auto&... why) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read ", Quoted(path), ": ", why...));
  };
  bool follows_return = false;
  const auto pass_on = [&](absl::string_view text) {
    if (std::exchange(follows_return, absl::EndsWith(text, "\r")))
      absl::ConsumePrefix(&text, "\n");
    if (!absl::StrContains(text, '\r')) return on_piece(text);
    return on_piece(absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}));
  };
  const File file(std::fopen(path.c_str(), "rbe"));
  if (file == nullptr) return fail(std::strerror(errno));
  std::string utf16;  // Such a file is decoded as a whole.
  std::array<char, 65536> buffer{};
  size_t size = 0;
  while (const size_t count =
             std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    absl::string_view piece(buffer.data(), count);
    const bool is_first = size == 0;
    size += count;
    if (size > max_bytes)
      return fail("it is larger than ", Grouped(max_bytes), " bytes");
    if (!utf16.empty() || (is_first && (absl::StartsWith(piece, "\xff\xfe") ||
                                        absl::StartsWith(piece, "\xfe\xff")))) {
      absl::StrAppend(&utf16, piece);
      continue;
    }
    if (is_first) absl::ConsumePrefix(&piece, "\xef\xbb\xbf");
    RETURN_IF_ERROR(pass_on(piece));
  }
  if (std::ferror(file.get()) != 0) return fail(std::strerror(errno));
  if (utf16.empty()) return absl::OkStatus();
  // Windows PowerShell writes UTF-16 when output is redirected to a file.
  return Decode("UTF-16", utf16) ? pass_on(utf16)
                                 : fail("its UTF-16 is damaged");
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         size_t max_bytes) {
  std::string text;
  RETURN_IF_ERROR(ReadTextPieces(path, max_bytes, [&](absl::string_view piece) {
    absl::StrAppend(&text, piece);
    return absl::OkStatus();
  }));
  return text;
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
