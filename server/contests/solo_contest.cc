#include "server/contests/solo_contest.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {

absl::Status CheckCanPlay(const ResolvedBot& bot, const Setup& setup) {
  ASSIGN_OR_RETURN(Match match, Match::Start(setup, /*seed=*/1, {}));
  return match.SeatPlayer(bot);
}

absl::StatusOr<std::shared_ptr<SoloContest>> SoloContest::Open(
    const std::shared_ptr<Scorebook>& book, WorkerPool::Share& pool,
    Quota& memory) {
  std::shared_ptr<SoloContest> contest(new SoloContest(book, pool, memory));
  for (const std::string& name : book->settings().built_in) {
    // An earlier release may lack the bot. What it has played then stands.
    absl::StatusOr<ResolvedBot> bot = ResolveBot(name, {});
    if (!bot.ok() || !book->CheckOpen().ok()) continue;
    ASSIGN_OR_RETURN(auto entry, book->Enter(HouseEntrant(*bot)));
    if (book->RowOf(entry->id)->games == book->settings().games) continue;
    contest->house_bots_.insert(contest->house_bots_.begin(),
                                {std::move(entry), *std::move(bot)});
  }
  return contest;
}

absl::StatusOr<std::shared_ptr<const Entry>> SoloContest::FindToResume(
    const Entrant& entrant, EntryId id) const {
  ASSIGN_OR_RETURN(const Row row, book().RowOf(id));
  if (row.entry->owner != entrant.owner) {
    return absl::PermissionDeniedError(
        absl::StrCat("entry ", id, " is another user's"));
  }
  if (book().IsReplaced(id)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "entry ", id, " has been replaced by a later one of the same user"));
  }
  if (row.entry->built_in != entrant.built_in ||
      row.entry->revision != entrant.revision) {
    return absl::FailedPreconditionError(
        absl::StrCat("entry ", id, " was begun with another bot"));
  }
  return row.entry;
}

absl::StatusOr<std::shared_ptr<Sitting>> SoloContest::Submit(
    const Entrant& entrant, EntryId resumed,
    const std::optional<ResolvedBot>& built_in, uint32_t games_at_once,
    Resources resources) {
  // An entry that cannot be played must not replace the user's last.
  const Setup& setup = *book().settings().solo;
  RETURN_IF_ERROR(built_in.has_value()
                      ? CheckCanPlay(*built_in, setup)
                      : Match::Start(setup, /*seed=*/1, {}).status());
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(halt_reason_);
  RETURN_IF_ERROR(book().CheckOpen());
  ASSIGN_OR_RETURN(auto entry, resumed == 0 ? book().Enter(entrant)
                                            : FindToResume(entrant, resumed));
  if (const auto earlier = sittings_.extract(entrant.owner)) {
    earlier.mapped()->End(
        absl::AbortedError(resumed == 0
                               ? "the same user has begun another entry"
                               : "another client has resumed this entry"),
        /*loses_open_games=*/true);
  }
  ASSIGN_OR_RETURN(auto sitting,
                   Sitting::Start(shared_book(), std::move(entry), built_in,
                                  games_at_once, std::move(resources)));
  return sittings_[entrant.owner] = std::move(sitting);
}

absl::Status SoloContest::Close() {
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(book().Close());
  for (const auto& [owner, sitting] : std::exchange(sittings_, {}))
    sitting->End(book().CheckOpen(), /*loses_open_games=*/true);
  return absl::OkStatus();
}

void SoloContest::Halt(const absl::Status& reason) {
  const std::lock_guard lock(mutex_);
  halt_reason_.Update(reason);
  for (const auto& [owner, sitting] : std::exchange(sittings_, {}))
    sitting->End(reason, /*loses_open_games=*/false);
  if (house_sitting_ != nullptr)
    house_sitting_->End(reason, /*loses_open_games=*/false);
  house_bots_.clear();
}

absl::StatusOr<bool> SoloContest::PlayHouseBot() {
  if (house_sitting_ == nullptr) {
    ASSIGN_OR_RETURN(
        house_sitting_,
        Sitting::Start(shared_book(), house_bots_.back().entry,
                       house_bots_.back().bot, 1, {pool_, Lease(memory_)}));
  }
  ASSIGN_OR_RETURN(const Sitting::Progress progress,
                   house_sitting_->Advance([](const CustomRun::Turn&) {},
                                           [] { return true; }));
  return progress.has_ended;
}

void SoloContest::KeepHouse() {
  const std::lock_guard lock(mutex_);
  if (house_bots_.empty() || Clock::now() < house_resumes_) return;
  const absl::StatusOr<bool> has_ended = PlayHouseBot();
  if (has_ended.ok() && !*has_ended) return;
  if (house_sitting_ != nullptr) {
    std::exchange(house_sitting_, nullptr)
        ->End(has_ended.status(), /*loses_open_games=*/false);
  }
  if (!has_ended.ok()) {
    Log(Severity::kWarning, "contest_bot_stopped",
        {{"bot", house_bots_.back().bot.name},
         {"message", has_ended.status().message()}});
  }
  // Memory or the disk may have room again later.
  if (absl::IsResourceExhausted(has_ended.status())) {
    house_resumes_ = Clock::now() + std::chrono::minutes(1);
  } else {
    house_bots_.pop_back();
  }
}

}  // namespace snakepit::contests
