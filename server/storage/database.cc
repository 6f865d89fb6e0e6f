#include "server/storage/database.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <fcntl.h>
#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

constexpr int kApplicationId = 0x536e6b70;  // "Snkp"

absl::Status Damaged(absl::string_view how) {
  return absl::DataLossError(absl::StrCat("it is damaged (", how, ")"));
}

absl::Status DiskIsFull(absl::string_view cause) {
  return absl::ResourceExhaustedError(
      absl::StrCat("the disk is full (", cause, ")"));
}

absl::Status ToStatus(const SQLite::Exception& error, int system_error) {
  switch (error.getErrorCode()) {
    case SQLITE_FULL:
      return absl::ResourceExhaustedError("the disk is full");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return Damaged(error.what());
    case SQLITE_CONSTRAINT:
      return absl::AbortedError(error.what());
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: {
      const std::string cause = std::generic_category().message(system_error);
      if (system_error == ENOSPC || system_error == EDQUOT ||
          system_error == EFBIG) {
        return DiskIsFull(cause);
      }
      return absl::InternalError(absl::StrCat(error.what(), " (", cause, ")"));
    }
    default:
      return absl::InternalError(error.what());
  }
}

absl::Status RunTransaction(SQLite::Database& sqlite,
                            absl::FunctionRef<absl::Status()> work) {
  // Declared out here, so that errno is read before a rollback can change it.
  std::optional<SQLite::Transaction> transaction;
  return CatchErrors([&] {
    transaction.emplace(sqlite, SQLite::TransactionBehavior::IMMEDIATE);
    RETURN_IF_ERROR(work());
    transaction->commit();
    return absl::OkStatus();
  });
}

bool HasBytes(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::file_size(file, error) > 0 && !error;
}

absl::Status CreateIfMissing(const std::string& path) {
  // SQLite would take the log for a leftover, and delete it.
  if (!HasBytes(path) && HasBytes(path + "-wal"))
    return Damaged("only its log is left");
  if (Descriptor(path, O_RDWR | O_CREAT).get() < 0)
    return absl::UnavailableError(std::generic_category().message(errno));
  return absl::OkStatus();
}

// Whether closing the connection moves the log's changes into the file.
void SetCheckpointOnClose(SQLite::Database& sqlite, bool is_on) {
  sqlite3_db_config(sqlite.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                    is_on ? 0 : 1, nullptr);
}

// Returns the file's version if it is ours, sound, and no later than `newest`.
absl::StatusOr<int> CheckFile(SQLite::Database& sqlite, int newest) {
  const int application = sqlite.execAndGet("PRAGMA application_id").getInt();
  const int version = sqlite.execAndGet("PRAGMA user_version").getInt();
  const int tables =
      sqlite.execAndGet("SELECT count(*) FROM sqlite_master").getInt();
  if (application == 0 && tables == 0) return 0;
  if (application != kApplicationId)
    return absl::FailedPreconditionError("it is another program's database");
  if (version < 1 || version > newest) {
    return absl::FailedPreconditionError(
        absl::StrCat("its schema has version ", version,
                     ", but this server knows only version ", newest,
                     ". Use a newer server"));
  }
  std::string health =
      sqlite.execAndGet("PRAGMA integrity_check(1)").getString();
  if (health == "ok") return version;
  std::ranges::replace(health, '\n', ' ');
  return Damaged(health);
}

absl::Status CheckAndMigrate(SQLite::Database& sqlite, const Schema& schema) {
  const int newest = static_cast<int>(schema.migrations.size());
  ASSIGN_OR_RETURN(const int version, CheckFile(sqlite, newest));
  if (version == newest) return absl::OkStatus();
  return RunTransaction(sqlite, [&] {
    for (int i = version; i < newest; ++i) sqlite.exec(schema.migrations[i]);
    sqlite.exec(absl::StrCat("PRAGMA application_id = ", kApplicationId,
                             "; PRAGMA user_version = ", newest));
    return absl::OkStatus();
  });
}

}  // namespace

absl::Status CatchErrors(absl::FunctionRef<absl::Status()> work) {
  errno = 0;
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    return ToStatus(error, errno);
  }
}

Database::Database() = default;
Database::~Database() = default;

absl::StatusOr<std::unique_ptr<Database>> Database::Open(
    const DataFolder& folder, const Schema& schema) {
  const std::filesystem::path file = folder.path() / (schema.name + ".db");
  auto database = absl::WrapUnique(new Database);
  const absl::Status status =
      CatchErrors([&] { return database->OpenFile(file, schema); });
  if (status.ok()) return database;
  std::string message =
      absl::StrCat("cannot open ", file.string(), ": ", status.message());
  if (absl::IsDataLoss(status)) {
    absl::StrAppend(&message,
                    ". It was left as it is. Restore a backup, or move the "
                    "folder away to start without its ",
                    schema.name);
  }
  return absl::Status(status.code(), message);
}

absl::StatusOr<std::unique_ptr<Database>> Database::OpenInMemory(
    const Schema& schema) {
  auto database = absl::WrapUnique(new Database);
  RETURN_IF_ERROR(CatchErrors([&] {
    database->in_memory_ =
        std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
    // So that what is deleted gives its memory back.
    database->in_memory_->exec("PRAGMA auto_vacuum = FULL");
    RETURN_IF_ERROR(CheckAndMigrate(*database->in_memory_, schema));
    database->in_memory_->exec("PRAGMA foreign_keys = ON");
    return absl::OkStatus();
  }));
  return database;
}

absl::Status Database::OpenFile(const std::filesystem::path& file,
                                const Schema& schema) {
  // SQLite may read a relative path that begins with "file:" as a URI.
  std::error_code error;
  const std::string path = std::filesystem::absolute(file, error);
  DiskKeeper::FreeSpareRoom(path);
  RETURN_IF_ERROR(CreateIfMissing(path));
  auto sqlite = std::make_unique<SQLite::Database>(path, SQLite::OPEN_READWRITE,
                                                   kBusyMilliseconds);
  // A file that is refused must not be written to, even by closing it.
  SetCheckpointOnClose(*sqlite, false);
  RETURN_IF_ERROR(CheckAndMigrate(*sqlite, schema));
  SetCheckpointOnClose(*sqlite, true);
  // A commit then reaches the kernel, and leaves the disk to the keeper.
  // Foreign keys come on only now, so that a migration can rebuild a table
  // without deleting what refers to it. Zeroing freed pages would need room in
  // the log.
  sqlite->exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
      "PRAGMA foreign_keys = ON; "
      "PRAGMA secure_delete = FAST");
  keeper_ = std::make_unique<DiskKeeper>(path, std::move(sqlite), mutex_);
  return absl::OkStatus();
}

bool Database::MakeWayForOthers() {
  // A thread that takes a lock straight back would win it every time.
  constexpr std::chrono::microseconds kMoment(200);
  const auto is_behind = [&] { return keeper_ && keeper_->is_behind(); };
  if (waiting_for_lock_ > 0 || is_behind())
    std::this_thread::sleep_for(kMoment);
  return !is_behind();
}

absl::Status Database::Read(Queries queries) {
  ++waiting_for_lock_;
  const MutexLock lock(mutex_);
  --waiting_for_lock_;
  SQLite::Database& sqlite = connection();
  return CatchErrors([&] { return queries(sqlite); });
}

absl::Status Database::Change(Queries queries) {
  return Commit(queries, /*may_grow=*/true);
}

absl::Status Database::Remove(Queries queries) {
  return Commit(queries, /*may_grow=*/false);
}

absl::Status Database::Commit(Queries queries, bool may_grow) {
  ++waiting_for_lock_;
  const MutexLock lock(mutex_);
  --waiting_for_lock_;
  SQLite::Database& sqlite = connection();
  bool queries_refused = false;
  const auto work = [&] {
    absl::Status result = queries(sqlite);
    queries_refused = !result.ok();
    if (queries_refused || keeper_ == nullptr) return result;
    const std::error_code error = keeper_->ClaimRoom();
    return error && may_grow ? DiskIsFull(error.message()) : result;
  };
  absl::Status status = RunTransaction(sqlite, work);
  if (!queries_refused && keeper_ != nullptr &&
      absl::IsResourceExhausted(status)) {
    // The log then starts anew, in the room that it has.
    keeper_->EmptyLog();
    status = RunTransaction(sqlite, work);
  }
  if (queries_refused) return status;
  if (status.ok()) {
    if (std::exchange(is_failing_, false))
      Log(Severity::kInfo, "database_recovered");
    return status;
  }
  ++failed_changes_;
  if (!std::exchange(is_failing_, true))
    Log(Severity::kError, "database_failed", {{"message", status.message()}});
  return {status.code(),
          absl::StrCat("the server cannot write to its database, so it kept "
                       "the state before this change: ",
                       status.message())};
}

}  // namespace snakepit
