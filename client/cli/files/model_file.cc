#include "client/cli/files/model_file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/base/text.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"

namespace snakepit::cli {
namespace {

// More than the largest model. A lower --max-model-bytes is for the server to
// name.
constexpr size_t kMaxModelBytes = size_t{3} << 19;

// Removes and returns all before `delimiter`, and removes that too.
absl::string_view Take(char delimiter, absl::string_view& text) {
  const absl::string_view part = text.substr(0, text.find(delimiter));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

// Returns the FILE of net:model=FILE. Faults of syntax are left for the server
// to name.
std::optional<absl::string_view> ModelArgument(absl::string_view text) {
  const auto takes_word = [&](char delimiter, absl::string_view word) {
    return absl::EqualsIgnoreCase(
        absl::StripAsciiWhitespace(Take(delimiter, text)), word);
  };
  if (!takes_word(':', "net")) return std::nullopt;
  while (absl::StrContains(text, '=')) {
    const bool is_model = takes_word('=', "model");
    text = absl::StripLeadingAsciiWhitespace(text);
    const bool is_quoted = absl::ConsumePrefix(&text, "\"");
    const absl::string_view value = Take(is_quoted ? '"' : ',', text);
    if (is_model) return is_quoted ? value : absl::StripAsciiWhitespace(value);
    if (is_quoted) Take(',', text);
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::string> ReadModelFile(const std::string& path) {
  const auto fail = [&](absl::string_view why) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read the model ", Quoted(path), ": ", why));
  };
  const client::File file(std::fopen(path.c_str(), "rbe"));
  if (file == nullptr) return fail(std::strerror(errno));
  std::string bytes(kMaxModelBytes + 1, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return fail(std::strerror(errno));
  if (bytes.size() > kMaxModelBytes) return fail("it is larger than any model");
  bytes.shrink_to_fit();
  return bytes;
}

absl::Status SaveModelFile(const std::string& path, absl::string_view bytes) {
  // Replaces a symbolic link's target, and keeps the link.
  std::error_code error;
  std::string target = std::filesystem::canonical(path, error);
  if (error) target = path;
  error = client::ReplaceFile(target, bytes);
  if (!error) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat(
      "cannot save the model ", Quoted(path), ": ", error.message()));
}

absl::Status AttachModel(v1::BotSpec& bot) {
  const std::optional<absl::string_view> path = ModelArgument(bot.name());
  if (!path.has_value() || absl::EqualsIgnoreCase(*path, "builtin") ||
      absl::EqualsIgnoreCase(*path, "ppo-10x10") ||
      absl::StartsWithIgnoreCase(*path, "sha256:")) {
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(auto bytes, ReadModelFile(std::string(*path)));
  v1::Attachment* const attachment = bot.add_attachments();
  attachment->set_name("model");
  attachment->set_data(std::move(bytes));
  return absl::OkStatus();
}

}  // namespace snakepit::cli
