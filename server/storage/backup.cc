#include "server/storage/backup.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <optional>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "server/base/errors.h"
#include "server/base/secure_random.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"
#include "server/storage/database.h"
#include "server/storage/descriptor.h"

namespace snakepit {
namespace {

namespace fs = std::filesystem;

constexpr char kFirstLine[] = "snakepit backup 1\n";
constexpr char kLastPiece[] = "end";
constexpr size_t kPieceBytes = size_t{256} << 10;
constexpr int kPagesPerStep = 128;
// A new store must be named here.
constexpr std::array<absl::string_view, 2> kDatabases = {"sessions.db",
                                                         "contests.db"};

absl::Status CannotWrite(const fs::path& path) {
  return absl::UnavailableError(
      absl::StrCat("cannot write ", path.string(), ": ",
                   std::generic_category().message(errno)));
}

// Returns the line before a piece. Its `digest` also covers all earlier ones.
std::string HeadOf(absl::string_view name, absl::string_view bytes,
                   std::string& digest) {
  digest = Sha256Hex(absl::StrCat(digest, name, bytes));
  return absl::StrCat(name, " ", bytes.size(), " ", digest, "\n");
}

// Reads no further than any line of a backup goes.
std::string ReadShortLine(std::istream& input) {
  std::array<char, 128> line = {};
  input.getline(line.data(), line.size());
  return absl::StrCat(line.data(), "\n");
}

// Writes the backup's databases into an empty folder, and syncs them.
absl::Status Unpack(const std::string& backup, const fs::path& folder) {
  const auto bad = [&](absl::string_view why) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot restore ", Quote(backup), ": ", why));
  };
  std::ifstream named;
  if (backup != "-") named.open(backup, std::ios::binary);
  std::istream& input = backup == "-" ? std::cin : named;
  if (!input) return bad(std::generic_category().message(errno));
  if (ReadShortLine(input) != kFirstLine)
    return bad(
        "it is no file of `snakepit backup`, or is from a newer release");
  std::map<std::string, Descriptor> files;
  for (std::string digest;;) {
    const std::string head = ReadShortLine(input);
    const std::pair<std::string, std::string> words = absl::StrSplit(head, ' ');
    const std::string& name = words.first;
    size_t size = 0;
    const bool has_size = absl::SimpleAtoi(words.second, &size);
    std::string bytes(std::min(size, kPieceBytes), '\0');
    input.read(bytes.data(), std::ssize(bytes));
    if (!has_size || head != HeadOf(name, bytes, digest))
      return bad("it is damaged or cut short");
    if (name == kLastPiece) break;
    if (std::ranges::count(kDatabases, name) == 0)
      return bad("it is from a newer release");
    const Descriptor& file =
        files.try_emplace(name, folder / name, O_WRONLY | O_CREAT)
            .first->second;
    errno = ENOSPC;  // A short write sets none.
    if (write(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
      return CannotWrite(folder / name);
  }
  for (const auto& [name, file] : files) {
    if (fsync(file.get()) != 0) return CannotWrite(folder / name);
  }
  return absl::OkStatus();
}

// Moves whatever there is of the databases. An old log must never meet a
// restored file, since SQLite would apply it. Throws filesystem_error.
void MoveDatabases(const fs::path& from, const fs::path& to) {
  for (const absl::string_view database : kDatabases) {
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
      const std::string name = absl::StrCat(database, suffix);
      if (fs::exists(from / name)) fs::rename(from / name, to / name);
    }
  }
  fsync(Descriptor(to, O_RDONLY).get());
}

absl::StatusOr<fs::path> MakeSubfolder(const fs::path& folder,
                                       const std::string& prefix) {
  std::string path = folder / (prefix + "-XXXXXX");
  if (mkdtemp(path.data()) == nullptr) return CannotWrite(folder);
  return fs::path(path);
}

}  // namespace

// One database, as it was when Step was first called.
class Backup::Copy {
 public:
  explicit Copy(fs::path original) : original_(std::move(original)) {}

  std::string name() const { return original_.filename(); }
  int file() const { return file_->get(); }
  bool is_whole() const { return file_.has_value() && !copier_.has_value(); }

  // Throws what SQLiteCpp throws.
  absl::Status Step() {
    if (!file_.has_value()) return Begin();
    if (copier_->executeStep(kPagesPerStep) != SQLITE_DONE)
      return absl::OkStatus();
    copier_.reset();
    source_.reset();
    target_.reset();
    return absl::OkStatus();
  }

 private:
  absl::Status Begin() {
    const std::string path =
        absl::StrCat(original_.string(), "-copy-", SecureRandomId());
    const absl::Cleanup unname = [&] { unlink(path.c_str()); };
    if (file_.emplace(path, O_RDWR | O_CREAT | O_EXCL).get() < 0)
      return CannotWrite(path);
    target_.emplace(path, SQLite::OPEN_READWRITE);
    target_->exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    source_.emplace(original_, SQLite::OPEN_READONLY,
                    Database::kBusyMilliseconds);
    // Within one transaction, later changes are neither seen nor held up.
    source_->exec("BEGIN; SELECT count(*) FROM sqlite_master");
    copier_.emplace(*target_, *source_);
    return absl::OkStatus();
  }

  const fs::path original_;
  std::optional<Descriptor> file_;
  std::optional<SQLite::Database> source_;
  std::optional<SQLite::Database> target_;
  std::optional<SQLite::Backup> copier_;
};

Backup::Backup(const DataFolder& folder) {
  for (const absl::string_view name : kDatabases) {
    std::error_code error;
    const fs::path file =
        fs::absolute(folder.path() / std::string(name), error);
    // One that cannot be looked at is not left out: copying it will say why.
    if (fs::exists(file, error) || error)
      copies_.push_back(std::make_unique<Copy>(file));
  }
}

Backup::~Backup() = default;

absl::StatusOr<bool> Backup::CopySome() {
  for (const std::unique_ptr<Copy>& copy : copies_) {
    if (copy->is_whole()) continue;
    RETURN_IF_ERROR(InField(
        "the server cannot copy " + copy->name() + " within its --data-dir",
        CatchErrors([&] { return copy->Step(); })));
    return false;
  }
  return true;
}

absl::StatusOr<std::string> Backup::Read() {
  const absl::string_view opening = digest_.empty() ? kFirstLine : "";
  for (; !copies_.empty(); copies_.pop_front()) {
    const Copy& copy = *copies_.front();
    std::string bytes(kPieceBytes, '\0');
    const ssize_t size = read(copy.file(), bytes.data(), bytes.size());
    if (size < 0)
      return absl::DataLossError("the server cannot read its own copy");
    if (size == 0) continue;
    bytes.resize(size);
    return absl::StrCat(opening, HeadOf(copy.name(), bytes, digest_), bytes);
  }
  if (std::exchange(has_ended_, true)) return "";
  return absl::StrCat(opening, HeadOf(kLastPiece, "", digest_));
}

absl::StatusOr<std::string> RestoreBackup(const std::string& backup,
                                          const fs::path& folder) {
  ASSIGN_OR_RETURN(const auto lock, DataFolder::Lock(folder));
  ASSIGN_OR_RETURN(const fs::path unpacked, MakeSubfolder(folder, "restoring"));
  const absl::Cleanup remove_unpacked = [&] {
    std::error_code ignored;
    fs::remove_all(unpacked, ignored);
  };
  RETURN_IF_ERROR(Unpack(backup, unpacked));
  ASSIGN_OR_RETURN(const fs::path replaced, MakeSubfolder(folder, "replaced"));
  try {
    MoveDatabases(folder, replaced);
    MoveDatabases(unpacked, folder);
  } catch (const fs::filesystem_error& error) {
    return absl::UnavailableError(error.what());
  }
  const bool was_empty = rmdir(replaced.c_str()) == 0;
  return was_empty ? "" : replaced.string();
}

}  // namespace snakepit
