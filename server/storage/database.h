// One SQLite file in the data folder, with all that every store needs of it:
// checks and migrations when it opens, transactions, and errors as
// absl::Status. A store brings its Schema, and writes its queries in SQLiteCpp.
//
//   database->Change([&](SQLite::Database& sqlite) {
//     sqlite.exec("DELETE FROM notes");
//     return absl::OkStatus();
//   });

#ifndef SNAKEPIT_SERVER_STORAGE_DATABASE_H_
#define SNAKEPIT_SERVER_STORAGE_DATABASE_H_

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/storage/data_folder.h"
#include "server/storage/disk_keeper.h"

namespace snakepit {

// The tables of one store.
struct Schema {
  // What the store holds, such as "sessions". The file is then sessions.db.
  std::string name;
  // SQL scripts, of which number i takes the file from version i to i + 1. An
  // empty file has version 0. To change the tables, add a script at the end;
  // never edit one that was released.
  std::vector<std::string> migrations;
};

// Returns the status of `work`, or that of the exception that SQLiteCpp throws.
absl::Status CatchErrors(absl::FunctionRef<absl::Status()> work);

// A change that has returned OK survives the end of the process, however it
// ends, and a second later also a power failure. One that has failed has
// changed nothing. A full disk is RESOURCE_EXHAUSTED, a damaged file is
// DATA_LOSS, and a broken constraint is ABORTED. Any call may wait for the
// disk. Thread-safe.
class Database {
 public:
  // Runs while the database is locked, so it must not call the database again.
  // It may let SQLiteCpp's exceptions escape.
  using Queries = absl::FunctionRef<absl::Status(SQLite::Database&)>;

  // How long a connection waits for another, such as a backup's, to let go.
  static constexpr int kBusyMilliseconds = 2000;

  // Creates the file if it is missing, and runs the migrations that it lacks:
  // all of them, or none. Refuses, and leaves alone, a file that is damaged,
  // too new or another program's. `folder` must outlive the result.
  static absl::StatusOr<std::unique_ptr<Database>> Open(
      const DataFolder& folder, const Schema& schema);
  // Makes an empty database that ends with the process.
  static absl::StatusOr<std::unique_ptr<Database>> OpenInMemory(
      const Schema& schema);
  ~Database();

  // Runs queries that change nothing, and returns their status or SQLite's.
  absl::Status Read(Queries queries);

  // Runs the queries as one transaction, which any error undoes. An error that
  // they return comes back as it is. One from SQLite is also logged and
  // counted. If the disk is full, they may be run a second time.
  absl::Status Change(Queries queries);
  // Does the same for queries that only delete, and at most about 50 pages.
  // They succeed on a full disk, and later changes use the pages that they
  // free.
  absl::Status Remove(Queries queries);

  // Call this before each of many changes in a row, so that others get their
  // turns. It may sleep for a moment, and returns false while the disk is
  // behind.
  bool MakeWayForOthers();

  // Returns how often new changes were synced to the disk.
  uint64_t syncs() const { return keeper_ == nullptr ? 0 : keeper_->syncs(); }

  // Returns how many changes SQLite could not store.
  uint64_t failed_changes() const { return failed_changes_; }

 private:
  Database();

  absl::Status OpenFile(const std::filesystem::path& file,
                        const Schema& schema);

  absl::Status Commit(Queries queries, bool may_grow);
  SQLite::Database& connection() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return keeper_ == nullptr ? *in_memory_ : keeper_->writer();
  }

  std::atomic<uint64_t> failed_changes_ = 0;
  std::atomic<int> waiting_for_lock_ = 0;
  Mutex mutex_;
  // Exactly one of these two is set.
  std::unique_ptr<DiskKeeper> keeper_;
  std::unique_ptr<SQLite::Database> in_memory_;
  // So that a run of failures is logged only once.
  bool is_failing_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_DATABASE_H_
