// Sessions on disk. docs/formats.md states the schema.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/game/move_log.h"
#include "server/sessions/session_record.h"
#include "server/storage/sqlite.h"

namespace snakepit {

struct StoredSession {
  SessionRecord record;
  uint64_t rules_version = 0;
  std::optional<Outcome> forfeit = {};
  // The player's, then the rival's, as letters.
  std::array<std::string, kMaxSnakes> moves = {};
  // False if a checksum fails. Nothing else in it can then be trusted.
  bool is_whole = true;
};

// A change that has returned OK survives the end of the process, however it
// ends; one that has failed has changed nothing. All calls may wait for the
// disk. Thread-safe.
class SessionDatabase {
 public:
  // Creates what is missing. Refuses, and leaves alone, a database that is
  // damaged, too new, another program's, or in use by another server.
  static absl::StatusOr<std::unique_ptr<SessionDatabase>> Open(
      const std::filesystem::path& folder);
  SessionDatabase(const SessionDatabase&) = delete;
  SessionDatabase& operator=(const SessionDatabase&) = delete;
  ~SessionDatabase();

  absl::Status ReadAll(const std::function<void(StoredSession)>& on_session);

  absl::Status Insert(const SessionRecord& record, const GameMoves& moves,
                      std::optional<Outcome> forfeit);
  // `stored` is all that the database has of the session so far.
  absl::Status AppendMoves(const std::string& id, const GameMoves& stored,
                           const GameMoves& fresh);
  absl::Status Delete(const std::string& id);

  // Makes the changes so far survive a power failure too.
  void Flush();

  uint64_t failed_changes() const { return failed_changes_; }

 private:
  SessionDatabase() = default;

  absl::Status Start(const std::filesystem::path& folder);
  absl::Status CheckOrCreateSchema();
  absl::Status Change(const std::function<absl::Status()>& change);
  absl::Status WriteMoves(const std::string& id, const GameMoves& stored,
                          const GameMoves& fresh);
  absl::Status ReadMoves(StoredSession& session);

  int locked_folder_ = -1;
  std::atomic<uint64_t> failed_changes_ = 0;
  std::mutex mutex_;
  std::unique_ptr<Sqlite> sqlite_;
  bool is_flushed_ = true;
  bool is_failing_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_
