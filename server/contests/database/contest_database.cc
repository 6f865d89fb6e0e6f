#include "server/contests/database/contest_database.h"

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "server/base/status_macros.h"
#include "server/contests/database/contest_schema.h"
#include "server/contests/database/statements.h"

namespace snakepit::contests {
namespace {

// Deletes few enough that a full disk can take the change. Acts and entries go
// last, since they show that rows are left. Returns false if there were none.
bool DeleteSomeRows(SQLite::Database& sqlite, int64_t contest) {
  for (const auto& [table, key] :
       {std::pair("moves", "game, snake"), std::pair("seats", "game, seat"),
        std::pair("finals", "number"), std::pair("bars", "owner"),
        std::pair("acts", "id"), std::pair("entries", "id")}) {
    SQLite::Statement statement(
        sqlite, absl::StrCat("DELETE FROM ", table, " WHERE (contest, ", key,
                             ") IN (SELECT contest, ", key, " FROM ", table,
                             " WHERE contest = ? LIMIT 32)"));
    statement.bind(1, contest);
    if (statement.exec() > 0) return true;
  }
  return false;
}

// Returns what `read` makes of each row that a query gives for a contest.
template <typename Value, typename Read>
absl::StatusOr<std::vector<Value>> ReadRows(Database& database, const char* sql,
                                            int64_t contest, Read read) {
  std::vector<Value> values;
  RETURN_IF_ERROR(database.Read([&](SQLite::Database& sqlite) {
    SQLite::Statement row(sqlite, sql);
    row.bind(1, contest);
    while (row.executeStep()) values.push_back(read(row));
    return absl::OkStatus();
  }));
  return values;
}

void WriteTerms(SQLite::Database& sqlite, int64_t contest, const Terms& terms) {
  SQLite::Statement update(
      sqlite, "UPDATE contests SET name = ?2, settings = ?3 WHERE id = ?1");
  SQLite::bind(update, contest, terms.name);
  update.bind(3, terms.encoded.data(), static_cast<int>(terms.encoded.size()));
  update.exec();
}

}  // namespace

bool ContestDatabase::ExistsIn(const DataFolder& folder) {
  std::error_code error;
  return std::filesystem::exists(folder.path() / "contests.db", error) ||
         std::filesystem::exists(folder.path() / "contests.db-wal", error);
}

absl::StatusOr<std::unique_ptr<ContestDatabase>> ContestDatabase::Open(
    const DataFolder* folder) {
  const Schema schema = ContestSchema();
  ASSIGN_OR_RETURN(auto database, folder == nullptr
                                      ? Database::OpenInMemory(schema)
                                      : Database::Open(*folder, schema));
  return absl::WrapUnique(
      new ContestDatabase(std::move(database), folder == nullptr));
}

absl::StatusOr<std::vector<ContestRecord>> ContestDatabase::ReadContests() {
  std::vector<ContestRecord> records;
  RETURN_IF_ERROR(database_->Read([&](SQLite::Database& sqlite) {
    SQLite::Statement row(sqlite,
                          "SELECT id, link, creation_time, is_closed, name, "
                          "settings, rules_version FROM contests ORDER BY id");
    while (row.executeStep()) {
      records.push_back({row.getColumn(0).getInt64(),
                         row.getColumn(1).getString(),
                         row.getColumn(2).getInt64(),
                         row.getColumn(3).getInt() != 0,
                         row.getColumn(6).getUInt(),
                         /*settings=*/{},
                         {.name = row.getColumn(4).getString(),
                          .encoded = row.getColumn(5).getString()}});
    }
    return absl::OkStatus();
  }));
  return records;
}

absl::Status ContestDatabase::AddContest(ContestRecord& record) {
  return database_->Change([&](SQLite::Database& sqlite) {
    const std::string& encoded = record.terms.encoded;
    SQLite::Statement insert(sqlite,
                             "INSERT INTO contests (name, link, creation_time, "
                             "rules_version, settings) VALUES (?, ?, ?, ?, ?)");
    SQLite::bind(insert, record.terms.name, record.link, record.creation_time,
                 record.rules_version);
    insert.bind(5, encoded.data(), static_cast<int>(encoded.size()));
    insert.exec();
    record.id = sqlite.getLastInsertRowid();
    return absl::OkStatus();
  });
}

absl::Status ContestDatabase::DeleteContest(int64_t contest) {
  RETURN_IF_ERROR(database_->Remove([&](SQLite::Database& sqlite) {
    Execute(sqlite, "DELETE FROM contests WHERE id = ?", contest);
    return absl::OkStatus();
  }));
  may_have_remains_ = true;
  return absl::OkStatus();
}

void ContestDatabase::SweepRemains(ShouldPause should_pause) {
  if (!may_have_remains_.exchange(false)) return;
  std::vector<int64_t> deleted;
  absl::Status status = database_->Read([&](SQLite::Database& sqlite) {
    SQLite::Statement row(sqlite,
                          "SELECT contest FROM entries UNION SELECT contest "
                          "FROM acts EXCEPT SELECT id FROM contests");
    while (row.executeStep()) deleted.push_back(row.getColumn(0).getInt64());
    return absl::OkStatus();
  });
  while (status.ok() && !deleted.empty() && database_->MakeWayForOthers()) {
    bool has_deleted = false;
    status = database_->Remove([&](SQLite::Database& sqlite) {
      has_deleted = DeleteSomeRows(sqlite, deleted.back());
      return absl::OkStatus();
    });
    if (status.ok() && !has_deleted) deleted.pop_back();
    if (should_pause()) break;
  }
  if (!status.ok() || !deleted.empty()) may_have_remains_ = true;
}

absl::StatusOr<std::vector<Entry>> ContestDatabase::ReadEntries(
    int64_t contest) {
  return ReadRows<Entry>(
      *database_,
      "SELECT owner, user, name, built_in, revision, color, head, tail, id, "
      "creation_time, secret, given_name, is_removed FROM entries WHERE "
      "contest = ? ORDER BY id",
      contest, [](SQLite::Statement& row) {
        const auto text = [&](int column) {
          return row.getColumn(column).getString();
        };
        const Entrant entrant = {text(0),
                                 text(1),
                                 text(2),
                                 text(3),
                                 row.getColumn(4).getInt(),
                                 {text(5), text(6), text(7)}};
        return Entry{entrant,
                     row.getColumn(8).getUInt(),
                     row.getColumn(9).getInt64(),
                     text(10),
                     text(11),
                     row.getColumn(12).getInt() != 0};
      });
}

absl::StatusOr<std::vector<FinalRecord>> ContestDatabase::ReadFinals(
    int64_t contest) {
  return ReadRows<FinalRecord>(
      *database_,
      "SELECT is_bracket, games, wait_seconds, games_at_once, number, secret, "
      "is_called_off, entries FROM finals WHERE contest = ? ORDER BY number",
      contest, [](SQLite::Statement& row) {
        const auto number = [&](int column) {
          return row.getColumn(column).getUInt();
        };
        FinalRecord final = {{number(0) != 0, number(1), number(2), number(3)},
                             number(4),
                             /*entries=*/{},
                             row.getColumn(5).getString(),
                             number(6) != 0};
        const std::string ids = row.getColumn(7).getString();
        for (const absl::string_view word : absl::StrSplit(ids, ' ')) {
          EntryId id = 0;
          final.entries.push_back(absl::SimpleAtoi(word, &id) ? id : 0);
        }
        return final;
      });
}

absl::StatusOr<std::vector<std::string>> ContestDatabase::ReadBarred(
    int64_t contest) {
  return ReadRows<std::string>(
      *database_, "SELECT owner FROM bars WHERE contest = ?", contest,
      [](SQLite::Statement& row) { return row.getColumn(0).getString(); });
}

absl::StatusOr<std::vector<Act>> ContestDatabase::ReadActs(int64_t contest) {
  return ReadRows<Act>(
      *database_,
      "SELECT time, organizer, description FROM (SELECT * FROM acts WHERE "
      "contest = ? ORDER BY id DESC LIMIT 10000) ORDER BY id",
      contest, [](SQLite::Statement& row) {
        return Act{row.getColumn(0).getInt64(), row.getColumn(1).getString(),
                   row.getColumn(2).getString()};
      });
}

absl::Status ContestDatabase::Amend(int64_t contest, const Amendment& change) {
  return database_->Change([&](SQLite::Database& sqlite) {
    if (const Act& act = change.act; !act.description.empty()) {
      Execute(sqlite, "INSERT INTO acts VALUES (NULL, ?, ?, ?, ?)", contest,
              act.time, act.organizer, act.description);
    }
    if (change.terms.has_value()) WriteTerms(sqlite, contest, *change.terms);
    if (change.is_closed.has_value()) {
      Execute(sqlite, "UPDATE contests SET is_closed = ? WHERE id = ?",
              *change.is_closed ? 1 : 0, contest);
    }
    for (const Entry& entry : change.entries) {
      Execute(sqlite,
              "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
              "?, ?, ?)",
              contest, entry.id, entry.owner, entry.user, entry.name,
              entry.built_in, entry.revision, entry.looks.color,
              entry.looks.head, entry.looks.tail, entry.creation_time,
              entry.secret, entry.given_name, entry.is_removed ? 1 : 0);
    }
    if (const std::optional<FinalRecord>& final = change.final) {
      Execute(sqlite, "REPLACE INTO finals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
              contest, final->number, final->is_bracket ? 1 : 0, final->games,
              final->wait_seconds, final->games_at_once,
              absl::StrJoin(final->entries, " "), final->secret,
              final->is_called_off ? 1 : 0);
    }
    if (change.barred.has_value()) {
      Execute(sqlite, "DELETE FROM bars WHERE contest = ?", contest);
      for (const std::string& owner : *change.barred)
        Execute(sqlite, "INSERT INTO bars VALUES (?, ?)", contest, owner);
    }
    return absl::OkStatus();
  });
}

}  // namespace snakepit::contests
