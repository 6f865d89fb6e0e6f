#include "server/contests/entry_list.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {
namespace {

const std::string& WantedName(const Entry& entry) {
  return entry.given_name.empty() ? entry.name : entry.given_name;
}

}  // namespace

uint64_t EntryList::bytes() const {
  constexpr uint64_t kEntryBytes = 1024;
  return accounts_.size() * kEntryBytes + totals_bytes_;
}

const std::vector<EntryId>& EntryList::IdsOf(const std::string& owner) const {
  static const auto* const kNone = new std::vector<EntryId>;
  const auto found = ids_by_owner_.find(owner);
  return found == ids_by_owner_.end() ? *kNone : found->second;
}

const Entry* EntryList::FindEarlier(const Entrant& entrant) const {
  if (settings_->solo.has_value() && !entrant.owner.empty()) return nullptr;
  for (const EntryId id : IdsOf(entrant.owner)) {
    const Entry& entry = *RowOf(id).entry;
    if (entry.IsMeantBy(entrant)) return &entry;
  }
  return nullptr;
}

EntryId EntryList::FindNamed(const std::string& name) const {
  const auto found = ids_by_name_.find(absl::AsciiStrToLower(name));
  return found == ids_by_name_.end() ? 0 : found->second;
}

absl::Status EntryList::CheckHas(EntryId id) const {
  if (id > 0 && id <= last_id()) return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat("the contest has no entry ", id));
}

absl::Status EntryList::CheckWelcome(const Entrant& entrant) const {
  if (barred_.contains(entrant.Person())) {
    return absl::PermissionDeniedError(absl::StrCat(
        "an organizer has barred ", Quote(entrant.user), " from this contest"));
  }
  if (terms_->refuses_built_in && !entrant.built_in.empty() &&
      !entrant.owner.empty()) {
    return absl::PermissionDeniedError(
        "this contest takes only bots of your own, and no built-in ones");
  }
  return absl::OkStatus();
}

absl::Status EntryList::CheckNotRemoved(EntryId id) const {
  const Entry& entry = *RowOf(id).entry;
  if (!entry.is_removed) return CheckWelcome(entry);
  return absl::PermissionDeniedError(absl::StrCat(
      "an organizer has removed entry ", id, ", ", Quote(entry.shown_name)));
}

absl::Status EntryList::CheckNotReplaced(EntryId id) const {
  if (!accounts_.at(id - 1).is_replaced) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "entry ", id, " has been replaced by a later one of the same user"));
}

absl::Status EntryList::CheckMayAdd(const Entrant& entrant,
                                    const Limits& limits, int64_t date) const {
  constexpr int64_t kDay = int64_t{24} * 60 * 60;
  if (entrant.owner.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(CheckWelcome(entrant));
  const std::vector<EntryId>& ids = IdsOf(entrant.owner);
  if (ids.empty() || settings_->ladder.has_value()) {
    const Limit rows = {limits.max_standings_rows,
                        "rows in a contest's standings",
                        "--max-standings-rows"};
    // A ladder also rates the entries that are replaced.
    RETURN_IF_ERROR(rows.Check((settings_->ladder ? last_id() : rows_) + 1));
  }
  const uint32_t most = terms_->entries_per_day;
  if (ids.size() < most) return absl::OkStatus();
  const int64_t wait =
      RowOf(*(ids.end() - most)).entry->creation_time + kDay - date;
  if (wait <= 0) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      "this contest allows each user ", most, most == 1 ? " entry" : " entries",
      " a day. Your next can begin in ", (wait + 59) / 60, " minutes"));
}

void EntryList::ClaimName(EntryId id) {
  Entry entry = *RowOf(id).entry;
  entry.shown_name = WantedName(entry);
  while (
      !ids_by_name_.emplace(absl::AsciiStrToLower(entry.shown_name), id).second)
    absl::StrAppend(&entry.shown_name, " #", id);
  if (entry.is_anonymous()) {
    const EntryId first = IdsOf(entry.owner).front();
    if (first != id) entry.user = RowOf(first).entry->user;
    if (IdsOf(entry.owner).size() == 1) entry.user = entry.shown_name;
  }
  AccountOf(id).row.entry = std::make_shared<Entry>(std::move(entry));
}

void EntryList::Index(EntryId id) {
  Account& account = AccountOf(id);
  const std::shared_ptr<const Entry> entry = account.row.entry;
  account.is_replaced = false;
  account.row.is_removed = !CheckNotRemoved(id).ok();
  std::vector<EntryId>& ids = ids_by_owner_[entry->owner];
  if (account.is_listed()) {
    const auto earlier = std::find_if(
        ids.rbegin(), ids.rend(),
        [&](EntryId other) { return AccountOf(other).is_listed(); });
    if (earlier != ids.rend() && !entry->owner.empty() &&
        (settings_->solo.has_value() || terms_->one_entry_each)) {
      AccountOf(*earlier).is_replaced = true;
    } else {
      ++rows_;
    }
  }
  ids.push_back(id);
  // An entry inherits its name from one that its owner has replaced.
  const EntryId holder = FindNamed(WantedName(*entry));
  if (holder != 0 && AccountOf(holder).is_replaced &&
      RowOf(holder).entry->owner == entry->owner) {
    ClaimName(holder);
    ids_by_name_.erase(absl::AsciiStrToLower(WantedName(*entry)));
  }
  ClaimName(id);
}

void EntryList::Amend(const Amendment& change) {
  if (change.terms) terms_ = std::make_shared<Terms>(*change.terms);
  if (change.barred) barred_ = *change.barred;
  EntryId indexed = change.terms || change.barred ? 0 : last_id();
  for (const Entry& entry : change.entries) {
    assert(entry.id <= last_id() + 1);
    if (entry.id > last_id()) {
      accounts_.emplace_back();
    } else {
      indexed = 0;
    }
    AccountOf(entry.id).row.entry = std::make_shared<Entry>(entry);
    RenewFigures(entry.id);
  }
  if (indexed == 0) {
    ids_by_owner_.clear();
    ids_by_name_.clear();
    rows_ = 0;
  }
  while (indexed < last_id()) Index(++indexed);
}

void EntryList::ForgetBattles() {
  for (Account& account : accounts_) {
    account.row.games = account.row.missed_moves = 0;
    account.row.record = {};
  }
}

bool EntryList::Count(const GameRecord& game) {
  if (settings_->ladder.has_value()) {
    const std::set<EntryId> ids(game.entries.begin(), game.entries.end());
    if (std::ranges::any_of(ids,
                            [&](EntryId id) { return RowOf(id).is_removed; }))
      return false;
    for (const EntryId id : ids) AccountOf(id).row.AddBattle(game);
    return true;
  }
  Account& account = AccountOf(game.entries.front());
  ++account.row.games;
  totals_bytes_ -= account.totals.bytes();
  account.totals.Add(game.score);
  totals_bytes_ += account.totals.bytes();
  return true;
}

void EntryList::RenewFigures(EntryId id) {
  if (settings_->solo.has_value())
    AccountOf(id).row.solo = AccountOf(id).totals.Figures(settings_->games);
}

std::vector<Row> EntryList::StandingRows() const {
  std::vector<Row> rows;
  for (const Account& account : accounts_)
    if (account.is_listed()) rows.push_back(account.row);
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
