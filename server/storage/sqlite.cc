#include "server/storage/sqlite.h"

#include <sqlite3.h>

#include <cerrno>
#include <system_error>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// How long to wait for another program, such as a backup, to let go.
constexpr int kBusyMilliseconds = 2000;

// A null pointer would bind NULL, not an empty value.
const char* DataOf(absl::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

int Bind(sqlite3_stmt* statement, int index, uint64_t number) {
  return sqlite3_bind_int64(statement, index, static_cast<int64_t>(number));
}
int Bind(sqlite3_stmt* statement, int index, absl::string_view text) {
  return sqlite3_bind_text64(statement, index, DataOf(text), text.size(),
                             SQLITE_STATIC, SQLITE_UTF8);
}
int Bind(sqlite3_stmt* statement, int index, Sqlite::Blob blob) {
  return sqlite3_bind_blob64(statement, index, DataOf(blob.bytes),
                             blob.bytes.size(), SQLITE_STATIC);
}

}  // namespace

uint64_t Sqlite::Row::Number(int column) const {
  return sqlite3_column_int64(statement_, column);
}

absl::string_view Sqlite::Row::Bytes(int column) const {
  const void* const data = sqlite3_column_blob(statement_, column);
  return {static_cast<const char*>(data),
          static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

absl::StatusOr<std::unique_ptr<Sqlite>> Sqlite::Open(const std::string& path) {
  auto sqlite = absl::WrapUnique(new Sqlite);
  if (sqlite3_open_v2(path.c_str(), &sqlite->handle_, SQLITE_OPEN_READWRITE,
                      nullptr) != SQLITE_OK) {
    return sqlite->LastError(errno);
  }
  sqlite3_db_config(sqlite->handle_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1,
                    nullptr);
  sqlite3_busy_timeout(sqlite->handle_, kBusyMilliseconds);
  return sqlite;
}

Sqlite::~Sqlite() {
  for (const auto& [sql, statement] : prepared_) sqlite3_finalize(statement);
  sqlite3_close(handle_);
}

void Sqlite::AllowCheckpointOnClose() {
  sqlite3_db_config(handle_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

absl::Status Sqlite::Run(const char* sql, std::initializer_list<Value> values,
                         const std::function<void(const Row&)>& on_row) {
  errno = 0;
  sqlite3_stmt*& statement = prepared_[sql];
  if (statement == nullptr &&
      sqlite3_prepare_v2(handle_, sql, -1, &statement, nullptr) != SQLITE_OK) {
    return LastError(errno);
  }
  int index = 0;
  for (const Value& value : values) {
    if (std::visit([&](auto given) { return Bind(statement, ++index, given); },
                   value) != SQLITE_OK) {
      return LastError(errno);
    }
  }
  int result = sqlite3_step(statement);
  for (; result == SQLITE_ROW; result = sqlite3_step(statement)) {
    if (on_row) on_row(Row(statement));
  }
  absl::Status status =
      result == SQLITE_DONE ? absl::OkStatus() : LastError(errno);
  sqlite3_reset(statement);
  return status;
}

absl::Status Sqlite::InTransaction(
    const std::function<absl::Status()>& change) {
  RETURN_IF_ERROR(Run("BEGIN IMMEDIATE"));
  absl::Status status = change();
  if (status.ok()) status = Run("COMMIT");
  // After some errors SQLite has rolled back by itself.
  if (sqlite3_get_autocommit(handle_) == 0) Run("ROLLBACK").IgnoreError();
  return status;
}

absl::Status Sqlite::LastError(int system_error) const {
  const std::string message = sqlite3_errmsg(handle_);
  switch (sqlite3_errcode(handle_)) {
    case SQLITE_FULL:
      return absl::ResourceExhaustedError("the disk is full");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return absl::DataLossError(absl::StrCat("it is damaged (", message, ")"));
    case SQLITE_CONSTRAINT:
      return absl::AbortedError(message);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: {
      const std::string cause = std::generic_category().message(system_error);
      if (system_error == ENOSPC || system_error == EDQUOT ||
          system_error == EFBIG) {
        return absl::ResourceExhaustedError(
            absl::StrCat("the disk is full (", cause, ")"));
      }
      return absl::InternalError(absl::StrCat(message, " (", cause, ")"));
    }
    default:
      return absl::InternalError(message);
  }
}

}  // namespace snakepit
