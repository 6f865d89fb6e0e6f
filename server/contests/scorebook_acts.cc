// The methods of Scorebook for what organizers do: corrections, closing, and
// finals.

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"
#include "server/contests/scorebook.h"

namespace snakepit::contests {
namespace {

bool RemovesOthers(const EntryList& before, const EntryList& after) {
  for (EntryId id = 1; id <= before.last_id(); ++id)
    if (before.RowOf(id).is_removed != after.RowOf(id).is_removed) return true;
  return false;
}

}  // namespace

absl::Status Scorebook::Commit(const Amendment& change,
                               absl::FunctionRef<void()> settle) {
  // All that can fail is done on a copy, with no lock, before anything changes.
  MutexLock lock(mutex_);
  EntryList next = entries_;
  next.Amend(change);
  const bool recounts = settings().ladder && RemovesOthers(entries_, next);
  lock.unlock();
  LadderTotals totals;
  if (recounts) {
    next.ForgetBattles();
    RETURN_IF_ERROR(environment_.database.ReadGames(
        record_.id, {}, [&](const GameRecord& game) {
          if (game.final == 0 && next.Count(game)) totals.Add(game);
        }));
  }
  RETURN_IF_ERROR(environment_.database.Amend(record_.id, change));
  if (!change.act.description.empty()) {
    Log(Severity::kInfo, "contest_act",
        {{"contest", next.terms()->name},
         {"user", change.act.organizer},
         {"message", change.act.description}});
  }
  settle();

  lock.lock();
  if (recounts) {
    entries_ = std::move(next);
    ladder_totals_ = std::move(totals);
    ++totals_version_;
  } else {
    entries_.Amend(change);
  }
  is_closed_ = change.is_closed.value_or(is_closed_);
  if (change.final && change.final->is_called_off) {
    finals_.back().CallOff();
  } else if (change.final) {
    finals_.emplace_back(*change.final);
    waits_until_.reset();
  }
  memory_.Force(HeldBytes());
  ++version_;
  return absl::OkStatus();
}

absl::Status Scorebook::Close(const std::optional<std::string>& organizer,
                              absl::FunctionRef<void()> settle) {
  Amendment change = {.is_closed = true};
  if (organizer)
    change.act = {environment_.date(), *organizer, "closed the contest"};
  if (overview().is_closed) {
    const auto final = organizer ? RunningFinal() : nullptr;
    if (final == nullptr) return absl::OkStatus();
    change.final = *final;
    change.final->is_called_off = true;
    change.act.description = absl::StrCat("called off final ", final->number);
  }
  return Commit(change, settle);
}

absl::StatusOr<Act> Scorebook::Correct(const std::string& organizer,
                                       const Correction& correction) {
  const Phase phase = RunningFinal()         ? Phase::kInFinal
                      : overview().is_closed ? Phase::kClosed
                                             : Phase::kOpen;
  MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(Amendment change, AmendmentFor(correction, entries_, phase));
  lock.unlock();
  if (change.act.description.empty()) return Act();
  change.act.time = environment_.date();
  change.act.organizer = organizer;
  RETURN_IF_ERROR(Commit(change, [] {}));
  return change.act;
}

absl::Status Scorebook::StartFinal(const std::string& organizer,
                                   const FinalPlan& plan) {
  if (const auto running = RunningFinal()) {
    return absl::FailedPreconditionError(
        absl::StrCat("final ", running->number,
                     " is still running: wait for its end, or close the "
                     "contest to call it off"));
  }
  RETURN_IF_ERROR(CheckRoom());
  const auto standings = UpdateStandings(/*has_time=*/true);
  const int64_t date = environment_.date();
  MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(
      Amendment change,
      AmendmentFor(plan, entries_, standings->rows, finals_.size() + 1, date));
  lock.unlock();
  change.final->secret = MakeSecret();
  change.act.time = date;
  change.act.organizer = organizer;
  return Commit(change, [] {});
}

absl::StatusOr<std::vector<Act>> Scorebook::ReadActs() const {
  return environment_.database.ReadActs(record_.id);
}

std::shared_ptr<const FinalRecord> Scorebook::RunningFinal() const {
  const MutexLock lock(mutex_);
  if (finals_.empty() || !finals_.back().is_running()) return nullptr;
  return finals_.back().record();
}

bool Scorebook::IsSealed(const GameRecord& game) const {
  const MutexLock lock(mutex_);
  return game.final != 0 && finals_.at(game.final - 1).is_running();
}

std::vector<Fixture> Scorebook::Fixtures() const {
  const MutexLock lock(mutex_);
  return finals_.back().Fixtures();
}

void Scorebook::SetWaitsUntil(std::optional<int64_t> date) {
  const MutexLock lock(mutex_);
  // The date is an estimate, whose jitter would only disturb the viewers.
  if (date.has_value() == waits_until_.has_value()) return;
  waits_until_ = date;
  ++version_;
}

absl::Status Scorebook::CheckMayPlay(EntryId id) const {
  const bool is_in_final = RunningFinal() != nullptr;
  const MutexLock lock(mutex_);
  RETURN_IF_ERROR(entries_.CheckNotRemoved(id));
  return is_in_final ? absl::OkStatus() : entries_.CheckNotReplaced(id);
}

absl::StatusOr<std::shared_ptr<const Entry>> Scorebook::FindInClosed(
    const Entrant& entrant) const {
  absl::Status closed = CheckOpen();
  const auto final = RunningFinal();
  const MutexLock lock(mutex_);
  const Entry* const entry = entries_.FindEarlier(entrant);
  if (entry != nullptr &&
      (entrant.owner.empty() || (final && finals_.back().Has(entry->id)))) {
    RETURN_IF_ERROR(entries_.CheckNotRemoved(entry->id));
    return entries_.RowOf(entry->id).entry;
  }
  if (final == nullptr) return closed;
  std::string why = "this entry is not in its final";
  for (const EntryId id : final->entries) {
    const Entry& own = *entries_.RowOf(id).entry;
    if (own.owner != entrant.owner) continue;
    why = absl::StrCat("in its final you play as ", Quote(own.name),
                       ": join under that name, with ",
                       own.built_in.empty() ? "your own bot" : own.built_in);
  }
  return absl::FailedPreconditionError(
      absl::StrCat(closed.message(), ", and ", why));
}

}  // namespace snakepit::contests
