// Adds a session that already has many moves to a store, a few of them at a
// time, so that it never holds the database or a worker for long.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_UPLOAD_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_UPLOAD_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "server/base/pause.h"
#include "server/sessions/session_store.h"

namespace snakepit {

// The session exists only once Add has succeeded. Until then, destroying this
// or restarting the server takes back all that was stored. Not thread-safe.
class SessionUpload {
 public:
  // No one else may have `session` yet.
  SessionUpload(SessionStore& store, std::shared_ptr<Session> session)
      : store_(store), session_(std::move(session)) {}
  SessionUpload(const SessionUpload&) = delete;
  SessionUpload& operator=(const SessionUpload&) = delete;
  ~SessionUpload();

  const Session& session() const { return *session_; }

  // Stores moves, and returns whether so few are left that Add is quick.
  absl::StatusOr<bool> StoreMoves(ShouldPause should_pause);

  // As SessionStore::Add.
  absl::StatusOr<std::shared_ptr<Session>> Add(const RequestKey& key,
                                               std::string rules, Quota& quota);

 private:
  SessionStore& store_;
  const std::shared_ptr<Session> session_;
  uint64_t steps_stored_ = 0;
  bool is_added_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_UPLOAD_H_
