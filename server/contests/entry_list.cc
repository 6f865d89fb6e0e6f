#include "server/contests/entry_list.h"

#include <cassert>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {

uint64_t EntryList::bytes() const {
  constexpr uint64_t kEntryBytes = 1024;
  return accounts_.size() * kEntryBytes + totals_bytes_;
}

const std::vector<EntryId>& EntryList::IdsOf(const std::string& owner) const {
  static const auto& kNone = *new std::vector<EntryId>;
  const auto found = ids_by_owner_.find(owner);
  return found == ids_by_owner_.end() ? kNone : found->second;
}

const Entry* EntryList::FindEarlier(const Entrant& entrant) const {
  if (settings_.solo.has_value() && !entrant.owner.empty()) return nullptr;
  for (const EntryId id : IdsOf(entrant.owner)) {
    const Entry& entry = *RowOf(id).entry;
    if (absl::EqualsIgnoreCase(entry.name, entrant.name) &&
        entry.built_in == entrant.built_in &&
        entry.revision == entrant.revision) {
      return &entry;
    }
  }
  return nullptr;
}

absl::Status EntryList::CheckMayAdd(const Entrant& entrant,
                                    const Limits& limits, int64_t date) const {
  constexpr int64_t kDay = int64_t{24} * 60 * 60;
  if (entrant.owner.empty()) return absl::OkStatus();
  const std::vector<EntryId>& ids = IdsOf(entrant.owner);
  if (ids.empty() || settings_.ladder.has_value()) {
    const Limit rows = {limits.max_standings_rows,
                        "rows in a contest's standings",
                        "--max-standings-rows"};
    RETURN_IF_ERROR(rows.Check(rows_ + 1));
  }
  const uint32_t most = settings_.entries_per_day;
  if (ids.size() < most) return absl::OkStatus();
  const int64_t wait =
      RowOf(*(ids.end() - most)).entry->creation_time + kDay - date;
  if (wait <= 0) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      "this contest allows each user ", most, most == 1 ? " entry" : " entries",
      " a day. Your next can begin in ", (wait + 59) / 60, " minutes"));
}

void EntryList::ClaimName(Entry& entry) {
  entry.shown_name = entry.name;
  while (
      !ids_by_name_.emplace(absl::AsciiStrToLower(entry.shown_name), entry.id)
           .second)
    absl::StrAppend(&entry.shown_name, " #", entry.id);
}

void EntryList::Put(Entry entry) {
  if (entry.id <= last_id()) {
    AccountOf(entry.id).row.entry = std::make_shared<Entry>(std::move(entry));
    return;
  }
  assert(entry.id == last_id() + 1);
  std::vector<EntryId>& ids = ids_by_owner_[entry.owner];
  if (settings_.solo.has_value() && !entry.owner.empty() && !ids.empty()) {
    AccountOf(ids.back()).is_replaced = true;
  } else {
    ++rows_;
  }
  // An entry inherits its name from one that its owner has replaced.
  const auto holder = ids_by_name_.find(absl::AsciiStrToLower(entry.name));
  if (holder != ids_by_name_.end() && IsReplaced(holder->second) &&
      RowOf(holder->second).entry->owner == entry.owner) {
    Entry replaced = *RowOf(holder->second).entry;
    ClaimName(replaced);
    Put(std::move(replaced));
    ids_by_name_.erase(holder);
  }
  ClaimName(entry);
  if (entry.is_anonymous())
    entry.user =
        ids.empty() ? entry.shown_name : RowOf(ids.front()).entry->user;
  ids.push_back(entry.id);
  accounts_.push_back({.row = {std::make_shared<Entry>(std::move(entry))}});
  RenewFigures(last_id());
}

void EntryList::Count(const GameRecord& game) {
  if (settings_.ladder.has_value()) {
    for (const EntryId id : std::set(game.entries.begin(), game.entries.end()))
      AccountOf(id).row.AddBattle(game);
    return;
  }
  Account& account = AccountOf(game.entries.front());
  ++account.row.games;
  totals_bytes_ -= account.totals.bytes();
  account.totals.Add(game.score);
  totals_bytes_ += account.totals.bytes();
}

void EntryList::RenewFigures(EntryId id) {
  if (settings_.solo.has_value())
    AccountOf(id).row.solo = AccountOf(id).totals.Figures(settings_.games);
}

std::vector<Row> EntryList::StandingRows() const {
  std::vector<Row> rows;
  for (const Account& account : accounts_)
    if (!account.is_replaced) rows.push_back(account.row);
  return rows;
}

std::vector<Row> EntryList::HistoryOf(const Entry& entry, size_t count) const {
  if (entry.owner.empty()) return {RowOf(entry.id)};
  const std::vector<EntryId>& ids = IdsOf(entry.owner);
  std::vector<Row> rows;
  for (auto id = ids.rbegin(); id != ids.rend() && rows.size() < count; ++id)
    rows.push_back(RowOf(*id));
  return rows;
}

}  // namespace snakepit::contests
