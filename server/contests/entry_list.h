// The entries of one contest, with their totals: who may enter, which entry
// takes another's place, and what each is called.

#ifndef SNAKEPIT_SERVER_CONTESTS_ENTRY_LIST_H_
#define SNAKEPIT_SERVER_CONTESTS_ENTRY_LIST_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/contests/standings.h"
#include "server/runtime/limits.h"

namespace snakepit::contests {

// Not thread-safe.
class EntryList {
 public:
  // `settings` must outlive it.
  explicit EntryList(const Settings& settings) : settings_(settings) {}

  EntryId last_id() const { return static_cast<EntryId>(accounts_.size()); }
  // Returns how many are in the standings.
  uint32_t rows() const { return rows_; }
  uint64_t bytes() const;

  // Returns the entry that an entrant goes on with, or null if it gets a new
  // one.
  const Entry* FindEarlier(const Entrant& entrant) const;
  // Returns an error if a limit forbids a new entry at that `date`.
  absl::Status CheckMayAdd(const Entrant& entrant, const Limits& limits,
                           int64_t date) const;
  // Adds the next entry, or changes the looks of one that exists.
  void Put(Entry entry);

  // Adds a game to its entries' totals. Renew a solo entry's figures
  // afterwards.
  void Count(const GameRecord& game);
  void RenewFigures(EntryId id);
  void SetActive(EntryId id, bool is_active) {
    AccountOf(id).row.is_active = is_active;
  }

  // These rows have no ranks or ratings.
  const Row& RowOf(EntryId id) const { return accounts_.at(id - 1).row; }
  std::vector<Row> StandingRows() const;
  // Returns up to `count` rows of an entry's owner, the newest first.
  std::vector<Row> HistoryOf(const Entry& entry, size_t count) const;
  // Returns whether a later entry has taken this one's place in the standings.
  bool IsReplaced(EntryId id) const { return accounts_.at(id - 1).is_replaced; }

 private:
  struct Account {
    Row row;
    SoloTotals totals = {};
    bool is_replaced = false;
  };

  Account& AccountOf(EntryId id) { return accounts_.at(id - 1); }
  const std::vector<EntryId>& IdsOf(const std::string& owner) const;
  // Sets the shown name, with the id after it for as long as it is taken.
  void ClaimName(Entry& entry);

  const Settings& settings_;
  std::vector<Account> accounts_;  // By id, less 1.
  std::map<std::string, std::vector<EntryId>> ids_by_owner_;
  std::map<std::string, EntryId> ids_by_name_;  // Shown names, in lower case.
  uint32_t rows_ = 0;
  uint64_t totals_bytes_ = 0;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_ENTRY_LIST_H_
