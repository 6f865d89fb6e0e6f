// The entries of one contest, with their totals: who may enter, which entry
// takes another's place, and what each is called.

#ifndef SNAKEPIT_SERVER_CONTESTS_ENTRY_LIST_H_
#define SNAKEPIT_SERVER_CONTESTS_ENTRY_LIST_H_

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/contests/standings.h"
#include "server/runtime/limits.h"

namespace snakepit::contests {

// Not thread-safe.
class EntryList {
 public:
  // `settings` must outlive it. Amend must give it its terms first.
  explicit EntryList(const Settings& settings) : settings_(&settings) {}

  const std::shared_ptr<const Terms>& terms() const { return terms_; }
  const std::set<std::string>& barred() const { return barred_; }
  EntryId last_id() const { return static_cast<EntryId>(accounts_.size()); }
  // Returns how many are in the standings.
  uint32_t rows() const { return rows_; }
  uint64_t bytes() const;

  // Returns the entry that an entrant goes on with, or null if it gets a new
  // one.
  const Entry* FindEarlier(const Entrant& entrant) const;
  // Returns the entry that is shown under that name, or 0.
  EntryId FindNamed(const std::string& name) const;
  // Returns NOT_FOUND unless there is such an entry.
  absl::Status CheckHas(EntryId id) const;
  // Returns an error if a bar, the terms or a limit forbid a new entry at that
  // `date`.
  absl::Status CheckMayAdd(const Entrant& entrant, const Limits& limits,
                           int64_t date) const;
  // Returns PERMISSION_DENIED, and why, if its row `is_removed`.
  absl::Status CheckNotRemoved(EntryId id) const;
  // Returns FAILED_PRECONDITION if a later entry has taken its place in the
  // standings.
  absl::Status CheckNotReplaced(EntryId id) const;

  // Takes the terms, entries and bars. Names and rows are then as if they had
  // always been so, but totals stay.
  void Amend(const Amendment& change);

  // Adds a game to its entries' totals, unless it is a battle with a removed
  // one. Returns whether it did. Renew a solo entry's figures afterwards.
  bool Count(const GameRecord& game);
  void ForgetBattles();
  void RenewFigures(EntryId id);
  void SetActive(EntryId id, bool is_active) {
    AccountOf(id).row.is_active = is_active;
  }

  // These rows have no ranks or ratings.
  const Row& RowOf(EntryId id) const { return accounts_.at(id - 1).row; }
  std::vector<Row> StandingRows() const;
  // Returns up to `count` rows of an entry's owner, the newest first.
  std::vector<Row> HistoryOf(const Entry& entry, size_t count) const;

 private:
  struct Account {
    Row row;
    SoloTotals totals = {};
    bool is_replaced = false;

    bool is_listed() const {
      return !is_replaced && !row.is_removed && !row.entry->is_held();
    }
  };

  Account& AccountOf(EntryId id) { return accounts_.at(id - 1); }
  const std::vector<EntryId>& IdsOf(const std::string& owner) const;
  absl::Status CheckWelcome(const Entrant& entrant) const;
  // Gives an entry its name and its row, after all earlier ones have theirs.
  void Index(EntryId id);
  // Sets the shown name, with the id after it for as long as it is taken.
  void ClaimName(EntryId id);

  const Settings* settings_;
  std::shared_ptr<const Terms> terms_;
  std::set<std::string> barred_;
  std::vector<Account> accounts_;  // By id, less 1.
  std::map<std::string, std::vector<EntryId>> ids_by_owner_;
  std::map<std::string, EntryId> ids_by_name_;  // Shown names, in lower case.
  uint32_t rows_ = 0;
  uint64_t totals_bytes_ = 0;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_ENTRY_LIST_H_
