#include "client/cli/files/stored_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cpp/base/text_file.h"

namespace snakepit::cli {
namespace {

// Refuses to replace a file unless it is empty or begins with `opening`, as
// files of the `kind` that is to be written do.
absl::Status CheckOutputPath(absl::string_view flag, const std::string& path,
                             absl::string_view opening,
                             absl::string_view kind) {
  std::error_code ignored;
  if (path.empty() || std::filesystem::is_directory(path, ignored)) {
    return absl::InvalidArgumentError(
        absl::StrCat(flag, " is ", Quoted(path), ", but must name a file"));
  }
  if (!std::filesystem::is_regular_file(path, ignored)) return absl::OkStatus();
  std::string first_word;
  std::ifstream(path) >> std::setw(16) >> first_word;
  if (first_word.empty() || absl::StartsWith(first_word, opening))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      flag, " would replace ", Quoted(path), ", which is not ", kind));
}

}  // namespace

uint64_t CountStoredGames(const std::string& path) {
  constexpr absl::string_view kKeyOfGames = "\"seed\"";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return 0;
  uint64_t games = 0;
  // A line that the end of a piece cuts within this key is missed. The server
  // counts exactly, so it is enough never to count too many.
  bool line_has_key = false;
  const auto count = [&](absl::string_view piece) {
    while (true) {
      const size_t end = piece.find('\n');
      line_has_key |= absl::StrContains(piece.substr(0, end), kKeyOfGames);
      if (end == absl::string_view::npos) return absl::OkStatus();
      if (std::exchange(line_has_key, false)) ++games;
      piece.remove_prefix(end + 1);
    }
  };
  return client::ReadTextPieces(path, client::kMaxStoredBytes, count).ok()
             ? games
             : 0;
}

client::ReadResultsOptions WarnIfCutOff(const std::string& path) {
  return {.on_cut_off = [path] {
    std::cerr << "The last line of " << Quoted(path)
              << " is cut off, and is left out.\n";
  }};
}

client::Replay FirstSteps(const client::Replay& replay, uint64_t steps) {
  client::Replay part = {replay.header, {}, replay.bot};
  part.header.clear_score();
  part.moves.set_moves(replay.moves.moves().substr(0, steps));
  part.moves.set_rival_moves(replay.moves.rival_moves().substr(0, steps));
  return part;
}

absl::Status BlameReplayFile(const std::string& path,
                             const absl::Status& status) {
  if (!absl::IsInvalidArgument(status)) return status;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(path), " does not verify: ", status.message()));
}

std::string FolderOfBot(size_t index, const std::string& label) {
  constexpr size_t kLongest = 60;
  std::string name = label.substr(0, kLongest);
  std::ranges::replace_if(
      name, [](char c) { return !absl::ascii_isalnum(c) && c != '.'; }, '_');
  return absl::StrCat(index + 1, "-", name);
}

absl::Status CreateFolder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (!error) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("cannot create ", Quoted(path), ": ", error.message()));
}

absl::Status CheckPagePath(const std::string& path) {
  return CheckOutputPath("--html", path, "<", "a web page");
}

absl::Status CheckReplayPath(const std::string& path) {
  return CheckOutputPath("--out", path, "{", "a replay");
}

absl::Status CheckMoveRequestPath(const std::string& path) {
  return CheckOutputPath("--move-request", path, R"({"game":)",
                         "a /move request");
}

absl::Status CheckLogPath(const std::string& path) {
  return CheckOutputPath("--log", path, R"({"id":"snakepit)",
                         "a log of Snakepit's");
}

absl::StatusOr<std::vector<std::string>> FilesIn(
    const std::string& path, const std::vector<std::string>& endings) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return std::vector{path};
  std::vector<std::string> files;
  for (std::filesystem::recursive_directory_iterator entry(path, error);
       !error && entry != decltype(entry)(); entry.increment(error)) {
    // Hidden ones are an editor's, or macOS's.
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) entry.disable_recursion_pending();
    const std::string ending =
        absl::AsciiStrToLower(entry->path().extension().string());
    if (!name.starts_with('.') && std::ranges::count(endings, ending) > 0)
      files.push_back(entry->path());
  }
  std::ranges::sort(files);
  if (!error && !files.empty()) return files;
  return absl::InvalidArgumentError(
      error
          ? absl::StrCat("cannot read ", Quoted(path), ": ", error.message())
          : absl::StrCat(Quoted(path), " holds no ", endings.front(), " file"));
}

absl::Status CheckPlaceForReplay(const std::string& path) {
  const absl::Status status = CheckFolderOfOutput(path);
  return status.ok() ? CheckReplayPath(path) : status;
}

absl::Status CheckFolderOfOutput(const std::string& path) {
  std::error_code error;
  const bool is_folder = std::filesystem::is_directory(path, error);
  if (!is_folder &&
      is_directory(std::filesystem::absolute(path, error).parent_path(),
                   error)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--out is ", Quoted(path), ", but ",
                   is_folder ? "that is a folder" : "there is no such folder"));
}

}  // namespace snakepit::cli
