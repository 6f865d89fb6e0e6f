#include "client/cli/flags/out_file.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"
#include "client/cli/files/stored_files.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

bool IsGameLine(absl::string_view line) {
  return absl::StrContains(line, R"("type":"game")");
}

}  // namespace

void OutFile::AddTo(std::vector<Flag>& flags) {
  flags.push_back(
      {"--out", "FILE", "Keep all results in this file, as they come", &path_});
  flags.push_back({"--resume", "",
                   "Go on from what --out holds, with the same flags",
                   &resumes_});
}

absl::StatusOr<std::string> OutFile::Open(absl::string_view opening,
                                          absl::string_view end_mark) {
  if (!is_wanted()) {
    if (resumes_)
      return absl::InvalidArgumentError("--resume needs --out FILE");
    return "";
  }
  RETURN_IF_ERROR(CheckFolderOfOutput(path()));
  if (std::error_code ignored;
      !std::filesystem::is_regular_file(path(), ignored))
    return "";
  ASSIGN_OR_RETURN(std::string text,
                   client::ReadTextFile(path(), client::kMaxStoredBytes));
  const absl::string_view content = absl::StripAsciiWhitespace(text);
  if (content.empty()) return "";
  if (!absl::StartsWith(content, opening)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--out would replace ", Quoted(path()),
                     ", which this command did not write"));
  }
  if (resumes_) return text;
  if (absl::StrContains(content.substr(content.rfind('\n') + 1), end_mark))
    return "";
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(path()), " holds an unfinished run. Add --resume, or delete it"));
}

void OutFile::KeepGames(absl::string_view text, uint64_t games) {
  games_to_skip_ = games;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (games == 0) return;
    absl::StrAppend(&kept_, line, "\n");
    if (IsGameLine(line)) --games;
  }
}

void OutFile::AddLine(const std::string& line) {
  if (games_to_skip_ > 0) {
    if (IsGameLine(line)) --games_to_skip_;
  } else if (is_wanted()) {
    absl::StrAppend(&unwritten_, line, "\n");
  }
}

absl::Status OutFile::Flush() {
  if (unwritten_.empty()) return absl::OkStatus();
  if (file_ == nullptr) {
    RETURN_IF_ERROR(client::WriteFile(path(), kept_));
    file_.reset(std::fopen(path().c_str(), "ae"));
  }
  const std::string text = std::exchange(unwritten_, {});
  if (file_ != nullptr &&
      std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size() &&
      std::fflush(file_.get()) == 0) {
    return absl::OkStatus();
  }
  return absl::DataLossError(absl::StrCat("cannot write ", Quoted(path()), ": ",
                                          std::strerror(errno)));
}

bool HasGames(absl::string_view text) {
  const size_t last_end = text.rfind('\n');
  return last_end != absl::string_view::npos &&
         IsGameLine(text.substr(0, last_end));
}

absl::Status BlameResume(const OutFile& out, const absl::Status& status) {
  if (!out.is_wanted() || !absl::IsAborted(status)) return status;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(out.path()), ": ", status.message()));
}

}  // namespace snakepit::cli
