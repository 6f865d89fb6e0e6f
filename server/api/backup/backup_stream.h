// The call of BackupService. backup.proto says what it does.

#ifndef SNAKEPIT_SERVER_API_BACKUP_BACKUP_STREAM_H_
#define SNAKEPIT_SERVER_API_BACKUP_BACKUP_STREAM_H_

#include "server/api/call.h"
#include "snakepit/v1/backup.pb.h"

namespace snakepit {

SourceOr<v1::GetBackupResponse> GetBackup(const CallContext& call,
                                          const v1::GetBackupRequest& request,
                                          const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BACKUP_BACKUP_STREAM_H_
