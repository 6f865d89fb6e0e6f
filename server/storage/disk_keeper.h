// Does a database's slow work on the disk, so that commits need not wait for
// it, and keeps the room that lets a full disk be emptied again.
//
// SQLite appends each commit to a log, and later moves the log's pages into the
// main file. If that file could not grow then, the log could never start anew,
// and not even a deletion could be written. So a commit first claims its room
// in the main file, and the log keeps room of its own.

#ifndef SNAKEPIT_SERVER_STORAGE_DISK_KEEPER_H_
#define SNAKEPIT_SERVER_STORAGE_DISK_KEEPER_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <system_error>
#include <thread>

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
             std::mutex& commit_mutex);
  DiskKeeper(const DiskKeeper&) = delete;
  DiskKeeper& operator=(const DiskKeeper&) = delete;
  ~DiskKeeper();

  // The next three need the commit lock.
  SQLite::Database& writer() { return *writer_; }
  // Makes the main file large enough for the open transaction.
  std::error_code ClaimRoom();
  // Moves the log into the main file now, as far as other readers allow.
  void EmptyLog() { MoveLog(); }

  // Makes all commits so far survive a power failure. The keeper's thread does
  // so every second.
  void Sync();
  uint64_t syncs() const { return syncs_; }

  // Returns whether the log has grown long, and is being moved.
  bool is_behind() const { return is_behind_; }

 private:
  // An open file. Closing any drops all of this process's locks on that file,
  // so these are closed after SQLite's connections.
  class Descriptor {
   public:
    Descriptor(const std::string& path, int flags);
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { Close(); }
    void Close();
    int get() const { return number_; }

   private:
    int number_;
  };

  static int OnCommit(void* self, sqlite3* /*connection*/, const char* /*name*/,
                      int log_pages);
  void Run(const std::stop_token& stop);
  void CatchUp();
  // Returns how many of the log's pages are now in the main file.
  int MoveLog();

  const std::string path_;
  std::mutex& commit_mutex_;
  Descriptor main_file_;
  Descriptor log_file_;
  std::unique_ptr<SQLite::Database> writer_;
  std::unique_ptr<SQLite::Statement> count_pages_;
  int64_t page_bytes_ = 0;
  int log_pages_when_due_;  // The commit lock guards it.

  std::mutex mover_mutex_;  // Take it after the commit lock.
  std::unique_ptr<SQLite::Database> mover_;

  std::mutex sync_mutex_;
  std::atomic<bool> has_unsynced_commits_ = false;
  std::atomic<uint64_t> syncs_ = 0;
  std::atomic<int> log_pages_ = 0;

  std::mutex wake_mutex_;
  std::condition_variable_any wake_;
  std::atomic<bool> is_behind_ = false;
  std::jthread thread_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STORAGE_DISK_KEEPER_H_
