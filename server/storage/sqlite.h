// SQLite's C interface, with owners and absl::Status.

#ifndef SNAKEPIT_SERVER_STORAGE_SQLITE_H_
#define SNAKEPIT_SERVER_STORAGE_SQLITE_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct sqlite3;
struct sqlite3_stmt;

namespace snakepit {

// A full disk is RESOURCE_EXHAUSTED, a damaged file is DATA_LOSS, and a broken
// constraint is ABORTED. Not thread-safe.
class Sqlite {
 public:
  struct Blob {
    absl::string_view bytes;
  };
  // A number is stored as the signed one with the same bits.
  using Value = std::variant<uint64_t, absl::string_view, Blob>;

  class Row {
   public:
    uint64_t Number(int column) const;
    // Text or a blob, valid until the next row.
    absl::string_view Bytes(int column) const;

   private:
    friend class Sqlite;
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    sqlite3_stmt* statement_;
  };

  // The file must exist. Closing leaves it alone until AllowCheckpointOnClose.
  static absl::StatusOr<std::unique_ptr<Sqlite>> Open(const std::string& path);
  Sqlite(const Sqlite&) = delete;
  Sqlite& operator=(const Sqlite&) = delete;
  ~Sqlite();

  void AllowCheckpointOnClose();

  // Runs one statement, which is prepared once for each address of `sql`.
  absl::Status Run(const char* sql, std::initializer_list<Value> values = {},
                   const std::function<void(const Row&)>& on_row = nullptr);

  // Keeps all that `change` runs, or nothing.
  absl::Status InTransaction(const std::function<absl::Status()>& change);

 private:
  Sqlite() = default;

  absl::Status LastError(int system_error) const;

  sqlite3* handle_ = nullptr;
  std::map<const char*, sqlite3_stmt*> prepared_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_SQLITE_H_
