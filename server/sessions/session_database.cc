#include "server/sessions/session_database.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "server/base/stable_hash.h"
#include "server/base/status_macros.h"
#include "server/solo/rules/rules.h"

namespace snakepit {
namespace {

// A move rewrites its row, and both snakes' letters still fit in one page.
constexpr uint64_t kStepsPerRow = 256;

static_assert(SessionDatabase::kStepsPerChange % kStepsPerRow == 0);

constexpr char kSchemaVersion1[] = R"(
CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  watch_id TEXT NOT NULL,
  owner TEXT NOT NULL,
  request_id TEXT NOT NULL,
  request_hash INTEGER NOT NULL,
  rules_version INTEGER NOT NULL,
  rules BLOB NOT NULL,
  seed INTEGER NOT NULL,
  seed_is_hidden INTEGER NOT NULL,
  forfeit TEXT NOT NULL,
  checksum INTEGER NOT NULL);
CREATE TABLE moves (
  session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  first_step INTEGER NOT NULL,
  player TEXT NOT NULL,
  rival TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (session_id, first_step)) WITHOUT ROWID)";

// SQLite's integers are signed, so a number is stored as the signed one with
// the same bits.
int64_t ToColumn(uint64_t number) { return static_cast<int64_t>(number); }

uint64_t NumberAt(const SQLite::Statement& row, int column) {
  return row.getColumn(column).getInt64();
}

std::string BytesAt(const SQLite::Statement& row, int column) {
  return row.getColumn(column).getString();
}

absl::string_view ForfeitName(std::optional<Outcome> forfeit) {
  if (!forfeit.has_value()) return "";
  return *forfeit == Outcome::kTimeout ? "timeout" : "bot_error";
}

// SQLite notices damage to its structure, but not to the values in it.
template <typename... Columns>
uint64_t Checksum(const Columns&... columns) {
  std::string text;
  (absl::StrAppend(&text, columns, "\n"), ...);
  return StableHash(text);
}

uint64_t ChecksumOf(const SessionRecord& record, uint64_t rules_version,
                    absl::string_view forfeit) {
  const auto& [identity, key, rules] = record;
  return Checksum(identity.id, identity.watch_id, key.owner, key.id,
                  key.content_hash, rules_version, rules, identity.seed,
                  identity.seed_is_hidden ? 1 : 0, forfeit);
}

// Returns the letters of the row that begins at step `first`, for a snake whose
// moves are `stored` followed by `fresh`.
std::string RowLetters(const MoveLog& stored, const MoveLog& fresh,
                       uint64_t first) {
  const std::string old = stored.Letters(first, kStepsPerRow);
  return old + fresh.Letters(first - std::min(first, stored.size()),
                             kStepsPerRow - old.size());
}

// `row` has the columns of the table `sessions`, in their order.
StoredSession ReadSessionRow(const SQLite::Statement& row) {
  StoredSession session = {
      .record = {.identity = {.id = BytesAt(row, 0),
                              .watch_id = BytesAt(row, 1),
                              .seed = NumberAt(row, 7),
                              .seed_is_hidden = NumberAt(row, 8) != 0},
                 .key = {.owner = BytesAt(row, 2),
                         .id = BytesAt(row, 3),
                         .content_hash = NumberAt(row, 4)},
                 .rules = BytesAt(row, 6)},
      .rules_version = NumberAt(row, 5)};
  const std::string forfeit = BytesAt(row, 9);
  for (const Outcome outcome : {Outcome::kTimeout, Outcome::kBotError}) {
    if (forfeit == ForfeitName(outcome)) session.forfeit = outcome;
  }
  session.is_intact =
      NumberAt(row, 10) ==
      ChecksumOf(session.record, session.rules_version, forfeit);
  return session;
}

// `row` has first_step, player, rival and checksum.
void AddMovesRow(const SQLite::Statement& row, StoredSession& session) {
  const uint64_t first_step = NumberAt(row, 0);
  const std::string player = BytesAt(row, 1);
  const std::string rival = BytesAt(row, 2);
  session.is_intact &= first_step == session.moves[kPlayer].size() &&
                       NumberAt(row, 3) == Checksum(session.record.identity.id,
                                                    first_step, player, rival);
  session.moves[kPlayer] += player;
  session.moves[kRival] += rival;
}

}  // namespace

absl::StatusOr<std::unique_ptr<SessionDatabase>> SessionDatabase::Open(
    const DataFolder& folder) {
  const Schema schema = {.name = "sessions", .migrations = {kSchemaVersion1}};
  ASSIGN_OR_RETURN(auto database, Database::Open(folder, schema));
  // The key would have a session's moves stored after it and deleted with it,
  // all in one change. Without it, they go in first and come out last, in
  // pieces.
  RETURN_IF_ERROR(database->Read([](SQLite::Database& sqlite) {
    sqlite.exec("PRAGMA foreign_keys = OFF");
    return absl::OkStatus();
  }));
  auto sessions = absl::WrapUnique(new SessionDatabase(std::move(database)));
  RETURN_IF_ERROR(sessions->FindMovesWithoutSession());
  return sessions;
}

absl::Status SessionDatabase::FindMovesWithoutSession() {
  return database_->Read([&](SQLite::Database& sqlite) {
    SQLite::Statement ids(
        sqlite,
        "SELECT DISTINCT session_id FROM moves EXCEPT SELECT id FROM sessions");
    while (ids.executeStep()) DeleteLater(BytesAt(ids, 0));
    return absl::OkStatus();
  });
}

SessionDatabase::SessionDatabase(std::unique_ptr<Database> database)
    : database_(std::move(database)) {}

SessionDatabase::~SessionDatabase() = default;

absl::Status SessionDatabase::ReadAll(
    const std::function<void(StoredSession)>& on_session) {
  return database_->Read([&](SQLite::Database& sqlite) {
    SQLite::Statement sessions(
        sqlite,
        "SELECT id, watch_id, owner, request_id, request_hash, rules_version, "
        "rules, seed, seed_is_hidden, forfeit, checksum FROM sessions");
    SQLite::Statement moves(sqlite,
                            "SELECT first_step, player, rival, checksum FROM "
                            "moves WHERE session_id = ? ORDER BY first_step");
    while (sessions.executeStep()) {
      StoredSession session = ReadSessionRow(sessions);
      moves.bind(1, session.record.identity.id);
      while (moves.executeStep()) AddMovesRow(moves, session);
      moves.reset();
      on_session(std::move(session));
    }
    return absl::OkStatus();
  });
}

absl::Status SessionDatabase::Insert(const SessionRecord& record,
                                     const GameMoves& moves,
                                     std::optional<Outcome> forfeit,
                                     uint64_t steps_stored) {
  return database_->Change([&](SQLite::Database& sqlite) {
    const auto& [identity, key, rules] = record;
    const std::string forfeit_name(ForfeitName(forfeit));
    SQLite::Statement insert(
        sqlite,
        "INSERT INTO sessions (id, watch_id, owner, request_id, request_hash, "
        "rules_version, seed, seed_is_hidden, forfeit, checksum, rules) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, :rules)");
    SQLite::bind(insert, identity.id, identity.watch_id, key.owner, key.id,
                 ToColumn(key.content_hash), ToColumn(kRulesVersion),
                 ToColumn(identity.seed), identity.seed_is_hidden ? 1 : 0,
                 forfeit_name,
                 ToColumn(ChecksumOf(record, kRulesVersion, forfeit_name)));
    // With a size, it is bound as a blob and not as text.
    insert.bindNoCopy(":rules", rules.data(), static_cast<int>(rules.size()));
    insert.exec();
    WriteMoves(sqlite, identity.id, {}, moves, steps_stored,
               moves[kPlayer].size());
    return absl::OkStatus();
  });
}

absl::Status SessionDatabase::InsertMovesAhead(const std::string& id,
                                               const GameMoves& moves,
                                               uint64_t first_step) {
  return database_->Change([&](SQLite::Database& sqlite) {
    WriteMoves(sqlite, id, {}, moves, first_step, first_step + kStepsPerChange);
    return absl::OkStatus();
  });
}

absl::Status SessionDatabase::AppendMoves(const std::string& id,
                                          const GameMoves& stored,
                                          const GameMoves& fresh) {
  return database_->Change([&](SQLite::Database& sqlite) {
    if (find_session_ == nullptr) {
      find_session_ = std::make_unique<SQLite::Statement>(
          sqlite, "SELECT 1 FROM sessions WHERE id = ?");
    }
    find_session_->tryReset();
    find_session_->bind(1, id);
    const bool exists = find_session_->executeStep();
    find_session_->reset();
    if (!exists)
      return absl::NotFoundError("the session was deleted or has expired");
    const uint64_t steps = stored[kPlayer].size();
    WriteMoves(sqlite, id, stored, fresh, steps - steps % kStepsPerRow,
               steps + fresh[kPlayer].size());
    return absl::OkStatus();
  });
}

void SessionDatabase::WriteMoves(SQLite::Database& sqlite,
                                 const std::string& id, const GameMoves& stored,
                                 const GameMoves& fresh, uint64_t first,
                                 uint64_t end) {
  if (write_moves_ == nullptr) {
    write_moves_ = std::make_unique<SQLite::Statement>(
        sqlite, "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?)");
  }
  for (; first < end; first += kStepsPerRow) {
    const std::string player =
        RowLetters(stored[kPlayer], fresh[kPlayer], first);
    const std::string rival = RowLetters(stored[kRival], fresh[kRival], first);
    // reset() would throw the error of an earlier, failed write again.
    write_moves_->tryReset();
    SQLite::bind(*write_moves_, id, ToColumn(first), player, rival,
                 ToColumn(Checksum(id, first, player, rival)));
    write_moves_->exec();
  }
}

absl::Status SessionDatabase::Delete(const std::string& id) {
  constexpr int kRowsPerChange = kStepsPerChange / kStepsPerRow;
  int rows = 0;
  RETURN_IF_ERROR(database_->Remove([&](SQLite::Database& sqlite) {
    SQLite::Statement session(sqlite, "DELETE FROM sessions WHERE id = ?");
    session.bind(1, id);
    session.exec();
    SQLite::Statement moves(
        sqlite,
        "DELETE FROM moves WHERE session_id = ?1 AND first_step IN "
        "(SELECT first_step FROM moves WHERE session_id = ?1 LIMIT ?2)");
    SQLite::bind(moves, id, kRowsPerChange);
    rows = moves.exec();
    return absl::OkStatus();
  }));
  const MutexLock lock(mutex_);
  if (rows < kRowsPerChange) {
    half_deleted_.erase(id);
  } else {
    half_deleted_.insert(id);
  }
  return absl::OkStatus();
}

void SessionDatabase::DeleteLater(const std::string& id) {
  const MutexLock lock(mutex_);
  half_deleted_.insert(id);
}

bool SessionDatabase::FinishDeleting(const std::string& id,
                                     ShouldPause should_pause) {
  const auto is_left = [&] {
    const MutexLock lock(mutex_);
    return half_deleted_.contains(id);
  };
  while (is_left()) {
    if (should_pause()) return false;
    if (MakeWayForOthers() && !Delete(id).ok()) break;
  }
  return true;
}

void SessionDatabase::FinishDeleting(ShouldPause should_pause) {
  MutexLock lock(mutex_);
  const std::set<std::string> ids = half_deleted_;
  lock.unlock();
  for (const std::string& id : ids) {
    if (!FinishDeleting(id, should_pause)) return;
  }
}

}  // namespace snakepit
