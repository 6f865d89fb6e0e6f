// snakepit backup, and snakepit restore

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/flags/server_flags.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/private_server.h"

namespace snakepit::cli {
namespace {

class BackupCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"FILE", "", "Where to write it, or - for standard output", &file_}};
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (!file_.has_value() || !server_.names_a_server()) {
      return absl::InvalidArgumentError(
          "backup needs a FILE, and the --server to copy");
    }
    if (*file_ == "-") return WriteTo(stdout);
    std::error_code ignored;
    const auto old = std::filesystem::status(*file_, ignored);
    if (exists(old) && !is_regular_file(old)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(*file_),
                       " is not a file. Name one, or - for standard output"));
    }
    // An earlier backup stays until this one is whole. Only this user may read
    // it, since it holds hidden seeds and every session's id.
    std::string draft = *file_ + ".XXXXXX";
    const int descriptor = mkstemp(draft.data());
    if (descriptor < 0) return CannotWrite();
    const absl::Cleanup remove_draft = [&] { unlink(draft.c_str()); };
    const client::File file(fdopen(descriptor, "wb"));
    RETURN_IF_ERROR(WriteTo(file.get()));
    if (fsync(descriptor) != 0 ||
        std::rename(draft.c_str(), file_->c_str()) != 0) {
      return CannotWrite();
    }
    std::cerr << "Saved the backup as " << Printable(*file_) << ".\n";
    return absl::OkStatus();
  }

 private:
  absl::Status CannotWrite() const {
    return absl::UnavailableError(absl::StrCat("cannot write ", Quoted(*file_),
                                               ": ", std::strerror(errno)));
  }

  absl::Status WriteTo(FILE* file) const {
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    const auto write = [&](const std::string& bytes) {
      const bool is_written =
          std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
          std::fflush(file) == 0;
      return is_written ? absl::OkStatus() : CannotWrite();
    };
    return client.GetBackup(write, InterruptToken());
  }

  FlagText file_;
  ServerFlags server_;
};

// Only the server's program knows what a data folder holds, so this runs it.
class RestoreCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    return {
        {"FILE", "", "The backup, or - for standard input", &file_},
        {"--data-dir", "FOLDER", "That of the server, which must be stopped",
         &data_dir_, "SNAKEPIT_DATA_DIR"}};
  }

  absl::Status Run() override {
    if (file_.value_or("").empty() || data_dir_.value_or("").empty()) {
      return absl::InvalidArgumentError(
          "restore needs a FILE, and the --data-dir to put it in");
    }
    const std::string program = client::FindServerProgram();
    execlp(program.c_str(), program.c_str(), "--restore", file_->c_str(),
           "--data-dir", data_dir_->c_str(), nullptr);
    return absl::UnavailableError(
        absl::StrCat("cannot start ", program, ": ", std::strerror(errno)));
  }

 private:
  FlagText file_;
  FlagText data_dir_;
};

}  // namespace

std::unique_ptr<Command> MakeBackupCommand() {
  return std::make_unique<BackupCommand>();
}

std::unique_ptr<Command> MakeRestoreCommand() {
  return std::make_unique<RestoreCommand>();
}

}  // namespace snakepit::cli
