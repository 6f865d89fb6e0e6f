// The books of one contest: its entries, its games and its standings. Every
// change is stored before it can be seen. It plays no games.

#ifndef SNAKEPIT_SERVER_CONTESTS_SCOREBOOK_H_
#define SNAKEPIT_SERVER_CONTESTS_SCOREBOOK_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/contests/corrections.h"
#include "server/contests/entry_list.h"
#include "server/contests/environment.h"
#include "server/contests/final.h"
#include "server/contests/game_feed.h"

namespace snakepit::contests {

// What changes of snakepit.v1.Contest.
struct Overview {
  bool is_closed = false;
  uint32_t rows = 0;
  uint64_t games = 0;
  uint32_t live_games = 0;
};

struct Standings {
  Overview overview;
  std::vector<Row> rows;  // Best first.
  std::vector<FinalStandings> finals = {};
};

// Only the contest's queue changes it, but any thread may read it. No reader
// holds up the queue for longer than it takes to copy the rows.
class Scorebook {
 public:
  // Reads what is stored of a contest.
  static absl::StatusOr<std::unique_ptr<Scorebook>> Open(
      ContestRecord record, const Environment& environment);

  // It lacks the terms, and its `is_closed` is as of the opening.
  const ContestRecord& record() const { return record_; }
  const Settings& settings() const { return record_.settings; }

  // For the queue.

  // Returns FAILED_PRECONDITION once it is closed, or its time is up.
  absl::Status CheckOpen() const;
  // Returns RESOURCE_EXHAUSTED if the server has no memory for more games.
  absl::Status CheckRoom();
  // Once the closing is stored, calls `settle`, which may store the last games.
  // Only then do readers see it closed. An `organizer` also calls off a final.
  absl::Status Close(const std::optional<std::string>& organizer,
                     absl::FunctionRef<void()> settle);
  // Returns the act, which has no description if nothing has changed. Slow.
  absl::StatusOr<Act> Correct(const std::string& organizer,
                              const Correction& correction);
  // Closes a ladder, if it is open, and adds a final. Slow.
  absl::Status StartFinal(const std::string& organizer, const FinalPlan& plan);
  void NoteDeleted() { is_deleted_ = true; }

  // Returns an entry for an entrant. That is a new one, unless this is a ladder
  // or one of the server's own bots, and the same entrant has come before. A
  // closed contest knows only those bots, and the entries of a running final.
  absl::StatusOr<std::shared_ptr<const Entry>> Enter(const Entrant& entrant);
  void SetActive(EntryId id, bool is_active);

  // Returns why an entry may not play on, which is OK if it may.
  absl::Status CheckMayPlay(EntryId id) const;

  // These two are about the running final. See Final and FinalStandings.
  std::vector<Fixture> Fixtures() const;
  void SetWaitsUntil(std::optional<int64_t> date);

  // Gives a game its id, and lists it as live until it is stored or dropped.
  std::shared_ptr<GameFeed> BeginGame(uint64_t seed,
                                      std::vector<EntryId> entries,
                                      uint32_t final = 0);
  void DropGame(GameId id);
  // Stores live games that have ended: all of them, or else drops them. It
  // fills in their `end_time` and `has_replay`.
  absl::Status Store(std::span<GameRecord> games);

  // For any thread. Those marked "slow" wait for the disk, or compute for long.

  // Returns NOT_FOUND once it has been deleted.
  absl::Status CheckExists() const;
  Overview overview() const;
  std::shared_ptr<const Terms> terms() const;
  // Returns null if there is none.
  std::shared_ptr<const FinalRecord> RunningFinal() const;
  // Returns whether others have yet to play this game's seed.
  bool IsSealed(const GameRecord& game) const;
  // Slow.
  absl::StatusOr<std::vector<Act>> ReadActs() const;
  // These two are as in EntryList, but an unknown row is NOT_FOUND.
  absl::StatusOr<Row> RowOf(EntryId id) const;
  std::vector<Row> HistoryOf(const Entry& entry, size_t count) const;

  // Returns the live games, the newest first.
  std::vector<std::shared_ptr<const GameFeed>> LiveGames() const;
  // Returns a live game, or a stored one with all its moves. Slow.
  absl::StatusOr<std::shared_ptr<const GameFeed>> FindFeed(GameId id) const;
  // Returns FAILED_PRECONDITION unless it has ended, has its moves, and is not
  // sealed. Slow.
  absl::StatusOr<GameRecord> ReadReplay(GameId id) const;
  // Slow.
  absl::StatusOr<std::vector<GameRecord>> ReadGames(
      const ContestDatabase::Filter& filter) const;

  // Brings the standings up to date, and returns them. They are the same object
  // for as long as nothing changes. A large ladder that is open keeps its last
  // ratings, unless the caller `has_time` to fit them anew. Slow.
  std::shared_ptr<const Standings> UpdateStandings(bool has_time);
  // Returns them as of the last update.
  std::shared_ptr<const Standings> LastStandings() const;

 private:
  using Ratings = std::shared_ptr<const std::vector<FieldRating>>;

  Scorebook(ContestRecord record, const Environment& environment);

  absl::Status Load(Terms terms);
  bool IsIntact(const GameRecord& game) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Stores a change, calls `settle`, and then shows it to readers.
  absl::Status Commit(const Amendment& change,
                      absl::FunctionRef<void()> settle);
  absl::StatusOr<std::shared_ptr<const Entry>> FindInClosed(
      const Entrant& entrant) const;
  absl::StatusOr<GameRecord> ReadWithMoves(GameId id) const;
  std::string MakeSecret() const;
  void RenewRatings();
  void Count(const GameRecord& game) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  uint64_t HeldBytes() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Overview OverviewLocked() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const ContestRecord record_;
  const Environment& environment_;
  std::atomic<bool> is_deleted_ = false;
  Lease memory_;  // Only the queue touches it.

  mutable Mutex mutex_;
  bool is_closed_ ABSL_GUARDED_BY(mutex_);
  EntryList entries_ ABSL_GUARDED_BY(mutex_);
  LadderTotals ladder_totals_ ABSL_GUARDED_BY(mutex_);
  std::vector<Final> finals_ ABSL_GUARDED_BY(mutex_);
  std::optional<int64_t> waits_until_ ABSL_GUARDED_BY(mutex_);
  std::map<GameId, std::shared_ptr<GameFeed>> live_ ABSL_GUARDED_BY(mutex_);
  GameId last_game_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t games_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t replay_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // Rises with each change.
  uint64_t version_ ABSL_GUARDED_BY(mutex_) = 1;
  // Likewise with each change of `ladder_totals_`.
  uint64_t totals_version_ ABSL_GUARDED_BY(mutex_) = 0;
  // What has been worked out from all that, and as of when.
  Ratings ratings_ ABSL_GUARDED_BY(mutex_);
  uint64_t rated_version_ ABSL_GUARDED_BY(mutex_) = 0;
  std::shared_ptr<const Standings> standings_ ABSL_GUARDED_BY(mutex_);
  uint64_t ranked_version_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_SCOREBOOK_H_
