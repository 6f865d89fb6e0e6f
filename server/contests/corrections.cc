#include "server/contests/corrections.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "server/access/token_file.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {
namespace {

constexpr uint64_t kMaxFinalists = 256;

// Names are clean, and the log must show them whole.
std::string InQuotes(const std::string& name) { return "\"" + name + "\""; }

std::string Describe(const Entry& entry) {
  return absl::StrCat("entry ", entry.id, " (", InQuotes(entry.shown_name),
                      entry.user.empty() ? "" : " by ", entry.user, ")");
}

// Returns each setting's name and value.
std::vector<std::pair<const char*, std::string>> InWords(const Terms& terms) {
  const auto yes_or_no = [](bool is_so) { return is_so ? "yes" : "no"; };
  return {{"the name", InQuotes(terms.name)},
          {"the closing time",
           terms.closing_time
               ? absl::FormatTime("%Y-%m-%d %H:%M:%S UTC",
                                  absl::FromUnixSeconds(*terms.closing_time),
                                  absl::UTCTimeZone())
               : "never"},
          {"the move timeout", absl::StrCat(terms.move_timeout.count(), " ms")},
          {"entries per day", absl::StrCat(terms.entries_per_day)},
          {"public", yes_or_no(terms.is_public)},
          {"own bots only", yes_or_no(terms.refuses_built_in)},
          {"one entry each", yes_or_no(terms.one_entry_each)}};
}

absl::StatusOr<Amendment> WorkOut(const NewTerms& wanted,
                                  const EntryList& entries, Phase phase) {
  if (wanted.reopens && phase == Phase::kInFinal) {
    return absl::FailedPreconditionError(
        "a final is running: wait for its end, or close the contest to call it "
        "off");
  }
  if (wanted.terms.move_timeout != entries.terms()->move_timeout &&
      phase != Phase::kClosed) {
    return absl::FailedPreconditionError(
        "the move timeout cannot change during play: close the contest, and "
        "reopen it with the new one");
  }
  Amendment change = {.terms = wanted.terms};
  std::vector<std::string> deeds;
  if (wanted.reopens && phase == Phase::kClosed) {
    change.is_closed = false;
    deeds.emplace_back("reopened the contest");
  }
  const auto before = InWords(*entries.terms());
  const auto after = InWords(wanted.terms);
  for (size_t i = 0; i < before.size(); ++i) {
    if (before[i] == after[i]) continue;
    deeds.push_back(absl::StrCat("changed ", before[i].first, " from ",
                                 before[i].second, " to ", after[i].second));
  }
  change.act.description = absl::StrJoin(deeds, "; ");
  return change;
}

absl::StatusOr<Amendment> WorkOut(const Renaming& wanted,
                                  const EntryList& entries, Phase /*phase*/) {
  RETURN_IF_ERROR(entries.CheckHas(wanted.entry));
  Entry entry = *entries.RowOf(wanted.entry).entry;
  ASSIGN_OR_RETURN(entry.given_name, CleanName(wanted.name, "name"));
  if (entry.given_name == entry.shown_name) return Amendment();
  if (const EntryId holder = entries.FindNamed(entry.given_name);
      holder != 0 && holder != entry.id) {
    return absl::AlreadyExistsError(absl::StrCat(
        "entry ", holder, " is already called ", Quote(entry.given_name)));
  }
  return Amendment{
      .act = {.description = absl::StrCat("renamed ", Describe(entry), " to ",
                                          InQuotes(entry.given_name))},
      .entries = {entry}};
}

absl::StatusOr<Amendment> WorkOut(const Removal& wanted,
                                  const EntryList& entries, Phase /*phase*/) {
  RETURN_IF_ERROR(entries.CheckHas(wanted.entry));
  Entry entry = *entries.RowOf(wanted.entry).entry;
  if (entry.owner.empty()) {
    return InvalidField(
        "entry", absl::StrCat("is ", entry.id,
                              ", one of the server's own bots, which stay"));
  }
  if (std::exchange(entry.is_removed, !wanted.undo) != wanted.undo)
    return Amendment();
  return Amendment{
      .act = {.description =
                  (wanted.undo ? "put back " : "removed ") + Describe(entry)},
      .entries = {entry}};
}

absl::StatusOr<Amendment> WorkOut(const Bar& wanted, const EntryList& entries,
                                  Phase /*phase*/) {
  const std::string user = FoldName(absl::StripAsciiWhitespace(wanted.user));
  std::set<std::string> owners;
  if (wanted.is_on_roster || entries.barred().contains(OwnerNamed(user)))
    owners.insert(OwnerNamed(user));
  for (EntryId id = 1; id <= entries.last_id(); ++id) {
    const Entry& entry = *entries.RowOf(id).entry;
    if (!entry.owner.empty() && FoldName(entry.user) == user)
      owners.insert(entry.Person());
  }
  if (owners.empty()) {
    return absl::NotFoundError(
        absl::StrCat("no entry or token has the user ", Quote(wanted.user)));
  }
  std::set<std::string> barred = entries.barred();
  for (const std::string& owner : owners) {
    barred.erase(owner);
    if (!wanted.undo) barred.insert(owner);
  }
  if (barred == entries.barred()) return Amendment();
  return Amendment{
      .act = {.description =
                  (wanted.undo ? "lifted the bar on " : "barred ") + user},
      .barred = std::move(barred)};
}

absl::Status CheckSettings(const FinalSettings& settings) {
  constexpr uint32_t kWeek = 7 * 24 * 60 * 60;
  RETURN_IF_ERROR(CheckRange("settings.games", settings.games, 2, 1000));
  if (settings.games % 2 != 0) {
    return InvalidField(
        "settings.games",
        absl::StrCat(
            "is ", settings.games,
            ", but must be even, since each seed is played from both seats"));
  }
  return CheckRange("settings.wait_seconds", settings.wait_seconds, 1, kWeek);
}

// Returns each user's best entry, the best first. Unranked ones follow, the
// latest first.
std::vector<EntryId> BestOfEachUser(std::vector<Row> rows, size_t most) {
  std::reverse(std::ranges::find(rows, 0U, &Row::rank), rows.end());
  std::set<std::string> owners = {""};  // The server's own bots stay out.
  std::vector<EntryId> ids;
  for (const Row& row : rows) {
    if (ids.size() < most && owners.insert(row.entry->owner).second)
      ids.push_back(row.entry->id);
  }
  return ids;
}

absl::StatusOr<EntryId> FindEntry(const std::string& text,
                                  const EntryList& entries) {
  EntryId id = entries.FindNamed(text);
  if (id == 0 && !absl::SimpleAtoi(text, &id)) {
    return absl::NotFoundError(
        absl::StrCat("the contest has no entry called ", Quote(text)));
  }
  RETURN_IF_ERROR(entries.CheckHas(id));
  if (entries.RowOf(id).is_removed)
    return absl::FailedPreconditionError(entries.CheckNotRemoved(id).message());
  return id;
}

// Adds the entry to `added`, unless an earlier final had it.
absl::StatusOr<EntryId> HoldEntry(const std::string& user,
                                  const EntryList& entries, int64_t date,
                                  std::vector<Entry>& added) {
  ASSIGN_OR_RETURN(const std::string name, CleanName(user, "held_for"));
  Entrant entrant;
  entrant.SetHeldFor(name);
  if (const Entry* const earlier = entries.FindEarlier(entrant))
    return earlier->id;
  const auto twin = std::ranges::find(added, entrant.owner, &Entry::owner);
  if (twin != added.end()) return twin->id;
  added.push_back({entrant,
                   static_cast<EntryId>(entries.last_id() + added.size() + 1),
                   date});
  return added.back().id;
}

}  // namespace

absl::StatusOr<Amendment> AmendmentFor(const Correction& correction,
                                       const EntryList& entries, Phase phase) {
  return std::visit(
      [&](const auto& wanted) { return WorkOut(wanted, entries, phase); },
      correction);
}

absl::StatusOr<Amendment> AmendmentFor(const FinalPlan& plan,
                                       const EntryList& entries,
                                       const std::vector<Row>& ranked,
                                       uint32_t number, int64_t date) {
  constexpr uint32_t kMaxFinals = 20;
  RETURN_IF_ERROR(CheckRange("the number of finals", number, 1, kMaxFinals));
  RETURN_IF_ERROR(CheckSettings(plan.settings));
  const size_t named = plan.entries.size() + plan.held_for.size();
  if (plan.top ? named > 0 : !plan.entries.empty() && !plan.held_for.empty())
    return absl::InvalidArgumentError(
        "give only one of top, entries and held_for");
  Amendment change = {.is_closed = true,
                      .final = FinalRecord{plan.settings, number}};
  std::vector<EntryId>& ids = change.final->entries;
  if (named == 0) ids = BestOfEachUser(ranked, plan.top.value_or(UINT32_MAX));
  RETURN_IF_ERROR(CheckRange("the number of entries in the final",
                             ids.size() + named, 2, kMaxFinalists));
  for (const std::string& text :
       plan.entries.empty() ? plan.held_for : plan.entries) {
    ASSIGN_OR_RETURN(const EntryId id,
                     plan.entries.empty()
                         ? HoldEntry(text, entries, date, change.entries)
                         : FindEntry(text, entries));
    if (std::ranges::count(ids, id) > 0)
      return absl::InvalidArgumentError(
          absl::StrCat(Quote(text), " is in the final twice"));
    ids.push_back(id);
  }
  change.act.description = absl::StrCat(
      "began final ", number, ", a ",
      plan.settings.is_bracket ? "bracket" : "round robin", " of ", ids.size(),
      " entries with ", plan.settings.games, " games a pair");
  return change;
}

}  // namespace snakepit::contests
