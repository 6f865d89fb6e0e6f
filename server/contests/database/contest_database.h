// The queries on the tables that hold contests.

#ifndef SNAKEPIT_SERVER_CONTESTS_DATABASE_CONTEST_DATABASE_H_
#define SNAKEPIT_SERVER_CONTESTS_DATABASE_CONTEST_DATABASE_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/base/pause.h"
#include "server/contests/records.h"
#include "server/storage/data_folder.h"
#include "server/storage/database.h"

namespace snakepit::contests {

// Database says what a change survives, and what its errors mean. `contest` is
// a ContestRecord::id. Thread-safe.
class ContestDatabase {
 public:
  // Returns whether the folder has ever held a contest.
  static bool ExistsIn(const DataFolder& folder);
  // Opens contests.db as Database::Open does, or with no folder, a database in
  // memory. `folder` must outlive the result.
  static absl::StatusOr<std::unique_ptr<ContestDatabase>> Open(
      const DataFolder* folder);

  bool is_in_memory() const { return is_in_memory_; }

  // Returns all contests, the oldest first. Of their settings and terms, it
  // fills in only `name` and `encoded`.
  absl::StatusOr<std::vector<ContestRecord>> ReadContests();
  // Sets the record's id, which no other contest has ever had.
  absl::Status AddContest(ContestRecord& record);
  absl::Status Amend(int64_t contest, const Amendment& change);
  // Works on a full disk too. It leaves the entries and games to SweepRemains.
  absl::Status DeleteContest(int64_t contest);
  // Deletes rows of deleted contests, in steps that hold up no other change.
  void SweepRemains(ShouldPause should_pause);

  // These return the oldest first.
  absl::StatusOr<std::vector<Entry>> ReadEntries(int64_t contest);
  absl::StatusOr<std::vector<FinalRecord>> ReadFinals(int64_t contest);
  absl::StatusOr<std::vector<Act>> ReadActs(int64_t contest);
  absl::StatusOr<std::vector<std::string>> ReadBarred(int64_t contest);

  // Adds games with their moves, and then drops the moves of the oldest games
  // until at most `most_replay_bytes` are left. Returns how many are.
  absl::StatusOr<uint64_t> AddGames(int64_t contest,
                                    std::span<const GameRecord> games,
                                    uint64_t most_replay_bytes);

  // Chooses games, the newest first.
  struct Filter {
    EntryId entry = 0;  // 0 for all.
    GameId last = INT64_MAX;
    int64_t count = INT64_MAX;
  };
  // Calls `on_game` with each, without its moves. It must not call this
  // database.
  absl::Status ReadGames(int64_t contest, const Filter& filter,
                         absl::FunctionRef<void(GameRecord)> on_game);
  // Returns a game with its moves, if they are kept; or NOT_FOUND.
  absl::StatusOr<GameRecord> ReadGame(int64_t contest, GameId id);

  // As in Database.
  uint64_t failed_changes() const { return database_->failed_changes(); }

 private:
  ContestDatabase(std::unique_ptr<Database> database, bool is_in_memory)
      : database_(std::move(database)), is_in_memory_(is_in_memory) {}

  const std::unique_ptr<Database> database_;
  const bool is_in_memory_;
  std::atomic<bool> may_have_remains_ = true;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_DATABASE_CONTEST_DATABASE_H_
