// The tables that keep sessions across a restart, and the queries on them.
// docs/formats.md describes the columns.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/base/pause.h"
#include "server/common/move_log.h"
#include "server/common/score.h"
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
  // So many moves are stored, or deleted, in well under a millisecond.
  static constexpr uint64_t kStepsPerChange = uint64_t{1} << 14;

  // Opens sessions.db as Database::Open does. `folder` must outlive the result.
  static absl::StatusOr<std::unique_ptr<SessionDatabase>> Open(
      const DataFolder& folder);
  ~SessionDatabase();

  // Calls `on_session` for each session. It must not call this database.
  absl::Status ReadAll(const std::function<void(StoredSession)>& on_session);

  // Stores a new session with the moves that it has so far, but for those of
  // the first `steps_stored` steps, which InsertMovesAhead has stored.
  absl::Status Insert(const SessionRecord& record, const GameMoves& moves,
                      std::optional<Outcome> forfeit,
                      uint64_t steps_stored = 0);
  // Stores kStepsPerChange steps of a session that is yet to be inserted, from
  // a multiple of that number on. Without the session, the next start deletes
  // them.
  absl::Status InsertMovesAhead(const std::string& id, const GameMoves& moves,
                                uint64_t first_step);
  // Adds `fresh` to a session's moves, of which `stored` must be all that the
  // database has so far. NOT_FOUND if the session has been deleted.
  absl::Status AppendMoves(const std::string& id, const GameMoves& stored,
                           const GameMoves& fresh);

  // Deletes a session, even on a full disk. It is no error if there is none.
  // The moves of a long one are left to FinishDeleting.
  absl::Status Delete(const std::string& id);
  // Leaves all of that to FinishDeleting.
  void DeleteLater(const std::string& id);
  // Deletes what is left of one session, or of all such. Returns false if it
  // has paused. What cannot be deleted now is kept for the next call.
  bool FinishDeleting(const std::string& id, ShouldPause should_pause);
  void FinishDeleting(ShouldPause should_pause);

  // These are as in Database.
  bool MakeWayForOthers() { return database_->MakeWayForOthers(); }
  uint64_t syncs() const { return database_->syncs(); }
  uint64_t failed_changes() const { return database_->failed_changes(); }

 private:
  explicit SessionDatabase(std::unique_ptr<Database> database);

  absl::Status FindMovesWithoutSession();
  // Writes the rows of the steps from `first` up to `end`, for a session whose
  // moves are `stored` followed by `fresh`.
  void WriteMoves(SQLite::Database& sqlite, const std::string& id,
                  const GameMoves& stored, const GameMoves& fresh,
                  uint64_t first, uint64_t end);

  const std::unique_ptr<Database> database_;
  // Prepared only once, since every move runs them. Used only inside a change.
  std::unique_ptr<SQLite::Statement> find_session_;
  std::unique_ptr<SQLite::Statement> write_moves_;

  Mutex mutex_;
  std::set<std::string> half_deleted_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_DATABASE_H_
