#include "server/storage/disk_keeper.h"

#include <SQLiteCpp/Database.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <utility>

#include "server/base/log.h"

namespace snakepit {
namespace {

constexpr std::chrono::seconds kSyncInterval(1);
constexpr int kLongLogPages = 1000;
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

DiskKeeper::Descriptor::Descriptor(const std::string& path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {}

void DiskKeeper::Descriptor::Close() {
  if (number_ >= 0) close(std::exchange(number_, -1));
}

void DiskKeeper::FreeSpareRoom(const std::string& path) {
  unlink(SparePath(path).c_str());
}

DiskKeeper::DiskKeeper(std::string path,
                       std::unique_ptr<SQLite::Database> writer,
                       std::mutex& commit_mutex)
    : path_(std::move(path)),
      commit_mutex_(commit_mutex),
      main_file_(path_, O_RDWR),
      log_file_(LogPath(*writer), O_RDWR | O_CREAT),
      writer_(std::move(writer)),
      log_pages_when_due_(kLongLogPages) {
  if (main_file_.get() < 0 || log_file_.get() < 0)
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
  // A full disk may refuse this room, and must not keep the server from
  // starting.
  fallocate(log_file_.get(), FALLOC_FL_KEEP_SIZE, 0, kLogRoomBytes);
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
  log_file_.Close();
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

int DiskKeeper::OnCommit(void* self, sqlite3* /*connection*/,
                         const char* /*name*/, int log_pages) {
  DiskKeeper& keeper = *static_cast<DiskKeeper*>(self);
  keeper.has_unsynced_commits_ = true;
  const bool has_started_anew =
      keeper.log_pages_.exchange(log_pages) > log_pages;
  if (has_started_anew) keeper.log_pages_when_due_ = kLongLogPages;
  if (log_pages < keeper.log_pages_when_due_) return SQLITE_OK;
  // Another program's reading may keep the log from starting anew.
  keeper.log_pages_when_due_ = log_pages + kLongLogPages;
  const std::lock_guard lock(keeper.wake_mutex_);
  keeper.is_behind_ = true;
  keeper.wake_.notify_one();
  return SQLITE_OK;
}

void DiskKeeper::Sync() {
  const std::lock_guard lock(sync_mutex_);
  if (!has_unsynced_commits_.exchange(false)) return;
  if (fdatasync(log_file_.get()) == 0) {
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
    if (is_behind_) {
      CatchUp();
      is_behind_ = false;
    }
    std::unique_lock lock(wake_mutex_);
    wake_.wait_until(lock, stop, next_sync, [&] { return is_behind_.load(); });
  }
}

// The log starts anew only if a commit finds all of it moved. So commits go on
// while most of it is moved, and wait only for those that they added meanwhile.
void DiskKeeper::CatchUp() {
  constexpr int kMostPasses = 4;
  constexpr int kFewPages = 100;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const int pages = log_pages_;
    const int moved = MoveLog();
    // SQLite itself syncs the main file only when nothing is left to move.
    fdatasync(main_file_.get());
    Sync();
    const bool is_held_by_reader = pages - moved > kFewPages;
    if (is_held_by_reader || log_pages_ < pages) return;
    if (log_pages_ - moved <= kFewPages) break;
  }
  const std::lock_guard lock(commit_mutex_);
  MoveLog();
}

int DiskKeeper::MoveLog() {
  const std::lock_guard lock(mover_mutex_);
  int moved = 0;
  sqlite3_wal_checkpoint_v2(mover_->getHandle(), "main",
                            SQLITE_CHECKPOINT_PASSIVE, nullptr, &moved);
  return moved;
}

}  // namespace snakepit
