#include "server/storage/disk_keeper.h"

#include <SQLiteCpp/Database.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <utility>

#include "server/base/log.h"

namespace snakepit {
namespace {

constexpr std::chrono::seconds kSyncInterval(1);
constexpr int kLeastLongLogPages = 32;
constexpr int kMostLongLogPages = 1000;
// The main file grows by so much at a time.
constexpr int kGrowthBytes = 64 << 10;
// Several times what one step of a deletion writes.
constexpr off_t kLogRoomBytes = off_t{512} << 10;
// SQLite's index of the log, which it deletes with the log.
constexpr off_t kLogIndexBytes = off_t{32} << 10;

std::string SparePath(const std::string& path) { return path + "-spare"; }

// It lies beside the file that `path` leads to, if that is a link.
std::string LogPath(const SQLite::Database& connection) {
  return sqlite3_filename_wal(
      sqlite3_db_filename(connection.getHandle(), "main"));
}

// Else moving the log would cut off the room that ClaimRoom has added.
void KeepWholeGrowths(SQLite::Database& connection) {
  int bytes = kGrowthBytes;
  sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_CHUNK_SIZE,
                       &bytes);
}

}  // namespace

void DiskKeeper::FreeSpareRoom(const std::string& path) {
  unlink(SparePath(path).c_str());
}

DiskKeeper::DiskKeeper(std::string path,
                       std::unique_ptr<SQLite::Database> writer,
                       Mutex& commit_mutex)
    : path_(std::move(path)),
      commit_mutex_(commit_mutex),
      main_file_(path_, O_RDWR),
      log_file_(std::in_place, LogPath(*writer), O_RDWR | O_CREAT),
      writer_(std::move(writer)) {
  if (main_file_.get() < 0 || log_file_->get() < 0)
    throw SQLite::Exception("cannot open its files again", SQLITE_CANTOPEN);
  page_bytes_ = writer_->execAndGet("PRAGMA page_size").getInt64();
  count_pages_ =
      std::make_unique<SQLite::Statement>(*writer_, "PRAGMA page_count");
  mover_ = std::make_unique<SQLite::Database>(path_, SQLite::OPEN_READWRITE);
  // A connection finds the log when it first reads.
  constexpr char kRead[] = "SELECT count(*) FROM sqlite_master";
  writer_->exec(kRead);
  mover_->exec(kRead);
  KeepWholeGrowths(*mover_);
  FitLogToDisk();
  // A full disk may refuse this room, and must not keep the server from
  // starting.
  fallocate(log_file_->get(), FALLOC_FL_KEEP_SIZE, 0, kLogRoomBytes);
  fsync(Descriptor(std::filesystem::path(path_).parent_path(), O_RDONLY).get());
  // This replaces SQLite's own hook, which moves the log inside a commit.
  sqlite3_wal_hook(writer_->getHandle(), OnCommit, this);
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

DiskKeeper::~DiskKeeper() {
  thread_ = {};
  mover_.reset();
  count_pages_.reset();
  // This deletes the log. The next start needs its room, even on a full disk.
  writer_.reset();
  log_file_.reset();
  const Descriptor spare(SparePath(path_), O_WRONLY | O_CREAT | O_NOFOLLOW);
  fallocate(spare.get(), 0, 0, kLogRoomBytes + kLogIndexBytes);
}

std::error_code DiskKeeper::ClaimRoom() {
  count_pages_->tryReset();
  count_pages_->executeStep();
  const int64_t needed = count_pages_->getColumn(0).getInt64() * page_bytes_;
  count_pages_->reset();
  struct stat file = {};
  if (fstat(main_file_.get(), &file) != 0 || needed <= file.st_size) return {};
  const int64_t size =
      (needed + kGrowthBytes - 1) / kGrowthBytes * kGrowthBytes;
  // A file system that cannot promise room is used without the promise.
  if (fallocate(main_file_.get(), 0, file.st_size, size - file.st_size) == 0 ||
      (errno != ENOSPC && errno != EDQUOT && errno != EFBIG)) {
    return {};
  }
  return {errno, std::generic_category()};
}

void DiskKeeper::FitLogToDisk() {
  std::error_code ignored;
  const uint64_t free_pages =
      std::filesystem::space(path_, ignored).available / page_bytes_;
  const int pages = static_cast<int>(std::clamp<uint64_t>(
      free_pages / 16, kLeastLongLogPages, kMostLongLogPages));
  if (std::exchange(long_log_pages_, pages) == pages) return;
  // SQLite cuts a longer log back to this when it starts anew.
  writer_->tryExec("PRAGMA journal_size_limit = " +
                   std::to_string(std::max<int64_t>(kLogRoomBytes,
                                                    2 * pages * page_bytes_)));
}

int DiskKeeper::OnCommit(void* self, sqlite3* /*connection*/,
                         const char* /*name*/, int log_pages) {
  DiskKeeper& keeper = *static_cast<DiskKeeper*>(self);
  keeper.commit_mutex_.AssumeHeld();
  keeper.has_unsynced_commits_ = true;
  // A reader may keep the log from starting anew after it was moved.
  int& moved = keeper.log_pages_when_moved_;
  if (log_pages < moved) moved = 0;
  if (log_pages < moved + keeper.long_log_pages_) return SQLITE_OK;
  moved = log_pages;
  if (keeper.is_behind_) {
    keeper.EmptyLog();
  } else {
    const MutexLock lock(keeper.wake_mutex_);
    keeper.is_behind_ = true;
    keeper.wake_.notify_one();
  }
  return SQLITE_OK;
}

void DiskKeeper::Sync() {
  if (!has_unsynced_commits_.exchange(false)) return;
  if (fdatasync(log_file_->get()) == 0) {
    ++syncs_;
    return;
  }
  Log(Severity::kError, "database_failed",
      {{"message", "cannot sync: " + std::generic_category().message(errno)}});
}

void DiskKeeper::Run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const auto next_sync = std::chrono::steady_clock::now() + kSyncInterval;
    Sync();
    if (is_behind_) CatchUp();
    const MutexLock lock(wake_mutex_);
    wake_.wait_until(wake_mutex_, stop, next_sync,
                     [&] { return is_behind_.load(); });
  }
}

// The log starts anew only if a commit finds all of it moved. So commits go on
// while most of it is moved, and wait only for those that they added meanwhile.
//
// SQLite before 3.51.3 can lose commits if the log starts anew just as another
// connection begins to move it (its "WAL-reset bug"). So it is moved beside
// commits only once for each time that `is_behind_` is set: part of it is then
// unmoved, and it cannot start anew.
void DiskKeeper::CatchUp() {
  MutexLock moving(mover_mutex_);
  if (!is_behind_) return;
  MoveLog();
  moving.unlock();
  // SQLite itself syncs the main file only when nothing is left to move.
  fdatasync(main_file_.get());
  Sync();
  const MutexLock lock(commit_mutex_);
  EmptyLog();
}

void DiskKeeper::EmptyLog() {
  commit_mutex_.AssumeHeld();
  const MutexLock lock(mover_mutex_);
  MoveLog();
  is_behind_ = false;
  FitLogToDisk();
}

void DiskKeeper::MoveLog() {
  sqlite3_wal_checkpoint_v2(mover_->getHandle(), "main",
                            SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
}

}  // namespace snakepit
