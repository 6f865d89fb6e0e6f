// The tables that keep sessions across a restart, and the queries on them.
// docs/formats.md describes the columns.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/game/move_log.h"
#include "server/game/score.h"
#include "server/sessions/session_record.h"
#include "server/storage/data_folder.h"
#include "server/storage/database.h"

namespace SQLite {
class Statement;
}  // namespace SQLite

namespace snakepit {

// All that the database holds of one session.
struct StoredSession {
  SessionRecord record;
  uint64_t rules_version = 0;
  // Set if the game ended by a timeout or a bot's error, which no move shows.
  std::optional<Outcome> forfeit = {};
  // The player's, then the rival's, as letters.
  std::array<std::string, kMaxSnakes> moves = {};
  // False if a checksum fails. Nothing else in it can then be trusted.
  bool is_intact = true;
};

// Database says what a change survives, and what its errors mean. Thread-safe.
class SessionDatabase {
 public:
  // Opens sessions.db as Database::Open does. `folder` must outlive the result.
  static absl::StatusOr<std::unique_ptr<SessionDatabase>> Open(
      const DataFolder& folder);
  ~SessionDatabase();

  // Calls `on_session` for each session. It must not call this database.
  absl::Status ReadAll(const std::function<void(StoredSession)>& on_session);

  // Stores a new session with the moves that it has so far.
  absl::Status Insert(const SessionRecord& record, const GameMoves& moves,
                      std::optional<Outcome> forfeit);
  // Adds `fresh` to a session's moves, of which `stored` must be all that the
  // database has so far. NOT_FOUND if the session has been deleted.
  absl::Status AppendMoves(const std::string& id, const GameMoves& stored,
                           const GameMoves& fresh);
  // Deletes a session and its moves. It is no error if there is none.
  absl::Status Delete(const std::string& id);

  // These are as in Database.
  void Flush() { database_->Flush(); }
  uint64_t failed_changes() const { return database_->failed_changes(); }

 private:
  explicit SessionDatabase(std::unique_ptr<Database> database);

  void WriteMoves(SQLite::Database& sqlite, const std::string& id,
                  const GameMoves& stored, const GameMoves& fresh);

  const std::unique_ptr<Database> database_;
  // Prepared only once, since every move runs it. Used only inside a change.
  std::unique_ptr<SQLite::Statement> write_moves_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_
