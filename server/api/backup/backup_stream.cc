#include "server/api/backup/backup_stream.h"

#include <atomic>
#include <memory>

#include "server/base/status_macros.h"
#include "server/storage/backup.h"

namespace snakepit {
namespace {

// Copies the databases on the pool, and then sends the copies.
class BackupSource final : public Source<v1::GetBackupResponse> {
 public:
  BackupSource(const CallContext& call, const Waker& waker)
      : copying_(std::make_shared<Copying>(*call.data_folder)) {
    call.pool.Post(this, [weak = std::weak_ptr(copying_), waker](const auto&) {
      const std::shared_ptr<Copying> copying = weak.lock();
      if (copying == nullptr) return WorkerPool::Next::kDone;
      const absl::StatusOr<bool> is_whole = copying->backup.CopySome();
      if (is_whole.ok() && !*is_whole) return WorkerPool::Next::kAnotherSlice;
      copying->result = is_whole.status();
      copying->has_ended = true;
      waker();
      return WorkerPool::Next::kDone;
    });
  }

  absl::StatusOr<Pulled> Pull(v1::GetBackupResponse& response) override {
    if (!copying_->has_ended) return Pulled::kNothingYet;
    RETURN_IF_ERROR(copying_->result);
    ASSIGN_OR_RETURN(*response.mutable_data(), copying_->backup.Read());
    return response.data().empty() ? Pulled::kEnd : Pulled::kMessage;
  }

 private:
  // It is the pool's until `has_ended`, and then the stream's.
  struct Copying {
    explicit Copying(const DataFolder& folder) : backup(folder) {}

    Backup backup;
    absl::Status result;
    std::atomic<bool> has_ended = false;
  };

  const std::shared_ptr<Copying> copying_;
};

}  // namespace

SourceOr<v1::GetBackupResponse> GetBackup(
    const CallContext& call, const v1::GetBackupRequest& /*request*/,
    const Waker& waker) {
  RETURN_IF_ERROR(call.CheckOrganizer());
  if (call.data_folder == nullptr) {
    return absl::FailedPreconditionError(
        "this server stores nothing to back up, since it has no --data-dir");
  }
  return std::make_unique<BackupSource>(call, waker);
}

}  // namespace snakepit
