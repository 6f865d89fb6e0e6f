// The books of one contest: its entries, its games and its standings. Every
// change is stored before it can be seen. It plays no games.

#ifndef SNAKEPIT_SERVER_CONTESTS_SCOREBOOK_H_
#define SNAKEPIT_SERVER_CONTESTS_SCOREBOOK_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/contests/contest_database.h"
#include "server/contests/game_feed.h"
#include "server/contests/standings.h"
#include "server/runtime/limits.h"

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
};

// Methods marked "slow" may wait for the disk or compute for long; the rest
// never wait for those. Thread-safe.
class Scorebook {
 public:
  // Reads what is stored of a contest. `memory` counts what it holds from then
  // on. `database` and `limits` must outlive it. Slow.
  static absl::StatusOr<std::shared_ptr<Scorebook>> Open(
      ContestRecord record, ContestDatabase& database, const Limits& limits,
      Lease memory);

  // Its `is_closed` is as of the opening.
  const ContestRecord& record() const { return record_; }
  const Settings& settings() const { return record_.settings; }
  const Limits& limits() const { return limits_; }
  Overview overview() const;

  // Returns FAILED_PRECONDITION once it is closed, or its time is up.
  absl::Status CheckOpen() const;
  // Returns RESOURCE_EXHAUSTED if the server has no memory for more games.
  absl::Status CheckRoom();
  // Slow.
  absl::Status Close();

  // Returns an entry for an entrant. That is a new one, unless this is a ladder
  // or one of the server's own bots, and the same entrant has come before.
  // Slow.
  absl::StatusOr<std::shared_ptr<const Entry>> Enter(const Entrant& entrant);
  // Returns the row of an entry, without its ranks; or NOT_FOUND.
  absl::StatusOr<Row> RowOf(EntryId id) const;
  // Returns whether a later entry has taken this one's place in the standings.
  bool IsReplaced(EntryId id) const;
  // Returns up to `count` rows of an entry's owner, the newest first.
  std::vector<Row> HistoryOf(const Entry& entry, size_t count) const;
  // Counts a connection that begins or ends.
  void SetActive(EntryId id, bool is_active);

  // Gives a game its id, and lists it as live until it is stored or dropped.
  std::shared_ptr<GameFeed> BeginGame(uint64_t seed,
                                      std::vector<EntryId> entries);
  void DropGame(GameId id);
  // Stores live games that have ended: all of them, or else drops them. It
  // fills in their `end_time` and `has_replay`. Slow.
  absl::Status Store(std::span<GameRecord> games);

  // Returns the live games, the newest first.
  std::vector<std::shared_ptr<const GameFeed>> LiveGames() const;
  // Returns a live game, or a stored one with all its moves. Slow.
  absl::StatusOr<std::shared_ptr<const GameFeed>> FindFeed(GameId id) const;
  // Returns FAILED_PRECONDITION unless it has ended and has its moves. Slow.
  absl::StatusOr<GameRecord> ReadReplay(GameId id) const;
  // Slow.
  absl::StatusOr<std::vector<GameRecord>> ReadGames(
      const ContestDatabase::Filter& filter) const;

  // Brings the standings up to date, and returns them. They are the same object
  // for as long as nothing changes. If a ladder's ratings are costly, they are
  // renewed only by a caller that `has_time`, and only so often. Slow.
  std::shared_ptr<const Standings> UpdateStandings(bool has_time);
  // Returns them as of the last update.
  std::shared_ptr<const Standings> LastStandings() const;

 private:
  struct Account {
    Row row;  // Without ranks and rating.
    SoloTotals totals = {};
    int connections = 0;
    bool is_replaced = false;
  };

  Scorebook(ContestRecord record, ContestDatabase& database,
            const Limits& limits, Lease memory);

  absl::Status Load();
  void RenewRatings(bool has_time);
  // These require `mutex_`.
  absl::Status CheckMayEnter(const Entrant& entrant);
  void AddEntry(std::shared_ptr<const Entry> entry);
  void Count(const GameRecord& game);
  void RenewFigures(Account& account) const;
  uint64_t HeldBytes() const;
  Overview OverviewLocked() const;

  const ContestRecord record_;
  ContestDatabase& database_;
  const Limits& limits_;

  // Held across a change of the entries, and taken before `mutex_`.
  std::mutex entry_mutex_;

  // Held while the standings are made, and taken before `mutex_`.
  std::mutex standings_mutex_;
  uint64_t ranked_version_ = 0;
  // Held while the ratings are fitted, and taken before `mutex_`.
  std::mutex fit_mutex_;
  uint64_t rated_games_ = 0;
  Clock::duration fit_time_ = {};
  Clock::time_point last_fit_ = {};

  mutable std::mutex mutex_;
  Lease memory_;
  bool is_closed_;
  uint64_t version_ = 1;           // Rises with each change.
  std::vector<Account> accounts_;  // By id, less 1.
  std::map<std::string, std::vector<EntryId>> entries_of_owner_;
  uint32_t rows_ = 0;
  uint64_t games_ = 0;
  GameId last_game_ = 0;
  uint64_t totals_bytes_ = 0;
  uint64_t replay_bytes_ = 0;
  LadderTotals ladder_totals_;
  std::vector<Rating> ratings_;  // By id.
  std::map<GameId, std::shared_ptr<GameFeed>> live_;
  std::shared_ptr<const Standings> standings_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_SCOREBOOK_H_
