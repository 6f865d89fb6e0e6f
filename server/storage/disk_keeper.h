// Does a database's slow work on the disk, so that commits need not wait for
// it, and keeps the room that lets a full disk be emptied again.
//
// SQLite appends each commit to a log, and later moves the log's pages into the
// main file. If that file could not grow then, the log could never start anew,
// and not even a deletion could be written. So a commit first claims its room
// in the main file, and the log keeps room of its own, but takes no more than
// an eighth of what is free.

#ifndef SNAKEPIT_SERVER_STORAGE_DISK_KEEPER_H_
#define SNAKEPIT_SERVER_STORAGE_DISK_KEEPER_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <system_error>
#include <thread>

#include "server/base/mutex.h"
#include "server/storage/descriptor.h"

struct sqlite3;
namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace snakepit {

// Thread-safe, except where a method needs the commit lock.
class DiskKeeper {
 public:
  // Frees the room that the last keeper of this file left for the next. Call it
  // before opening the file.
  static void FreeSpareRoom(const std::string& path);

  // Takes over `writer`, which must be in WAL mode. Its commits must hold
  // `commit_mutex`. Throws what SQLiteCpp throws.
  DiskKeeper(std::string path, std::unique_ptr<SQLite::Database> writer,
             Mutex& commit_mutex);
  DiskKeeper(const DiskKeeper&) = delete;
  DiskKeeper& operator=(const DiskKeeper&) = delete;
  ~DiskKeeper();

  // The next three need the commit lock.
  SQLite::Database& writer() { return *writer_; }
  // Makes the main file large enough for the open transaction.
  std::error_code ClaimRoom();
  // Moves the log into the main file now, as far as other readers allow.
  void EmptyLog();

  // Returns how often the thread has synced new commits, which it does every
  // second so that they survive a power failure.
  uint64_t syncs() const { return syncs_; }

  // Returns whether the log has grown long, and is being moved.
  bool is_behind() const { return is_behind_; }

 private:
  static int OnCommit(void* self, sqlite3* /*connection*/, const char* /*name*/,
                      int log_pages);
  void FitLogToDisk() ABSL_EXCLUSIVE_LOCKS_REQUIRED(commit_mutex_);
  void Run(const std::stop_token& stop);
  void Sync();
  void CatchUp();
  void MoveLog() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mover_mutex_);

  const std::string path_;
  Mutex& commit_mutex_;
  // Closing a file drops all of this process's locks on it, so these are closed
  // after SQLite's connections.
  const Descriptor main_file_;
  std::optional<Descriptor> log_file_;
  std::unique_ptr<SQLite::Database> writer_;
  std::unique_ptr<SQLite::Statement> count_pages_;
  int64_t page_bytes_ = 0;
  // The log is moved each time that it has grown by `long_log_pages_`.
  int long_log_pages_ ABSL_GUARDED_BY(commit_mutex_) = 0;
  int log_pages_when_moved_ ABSL_GUARDED_BY(commit_mutex_) = 0;

  Mutex mover_mutex_ ABSL_ACQUIRED_AFTER(commit_mutex_);
  std::unique_ptr<SQLite::Database> mover_ ABSL_GUARDED_BY(mover_mutex_);

  std::atomic<bool> has_unsynced_commits_ = false;
  std::atomic<uint64_t> syncs_ = 0;

  Mutex wake_mutex_;
  std::condition_variable_any wake_;
  std::atomic<bool> is_behind_ = false;
  std::jthread thread_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_DISK_KEEPER_H_
