#include "server/contests/solo_contest.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {

absl::StatusOr<std::shared_ptr<SoloContest>> SoloContest::Open(
    std::unique_ptr<Scorebook> book, const Environment& environment) {
  std::shared_ptr<SoloContest> contest(
      new SoloContest(std::move(book), environment));
  RETURN_IF_ERROR(contest->Prepare());
  return contest;
}

absl::Status SoloContest::Prepare() {
  for (const std::string& name : book().settings().built_in) {
    // This release may lack the bot. What it has played then stands.
    absl::StatusOr<ResolvedBot> bot = ResolveBot(name, {});
    if (!bot.ok() || !book().CheckOpen().ok()) continue;
    ASSIGN_OR_RETURN(auto entry, book().Enter(HouseEntrant(*bot)));
    if (book().RowOf(entry->id)->games == book().settings().games) continue;
    house_bots_.insert(house_bots_.begin(),
                       {std::move(entry), *std::move(bot)});
  }
  return absl::OkStatus();
}

void SoloContest::DismissUnwelcome() {
  for (const auto& [owner, attempt] : attempts_) {
    const absl::Status may_play = book().CheckMayPlay(attempt->entry_id());
    // Were the open games lost, undoing the correction would not undo that.
    if (!may_play.ok()) attempt->End(may_play, /*loses_open_games=*/false);
  }
}

absl::StatusOr<std::shared_ptr<const Entry>> SoloContest::FindToResume(
    const Entrant& entrant, EntryId id) const {
  ASSIGN_OR_RETURN(const Row row, book().RowOf(id));
  // Without tokens, whoever gives both its number and its name means that
  // entry.
  const bool is_named = entrant.is_anonymous() && row.entry->is_anonymous() &&
                        absl::EqualsIgnoreCase(row.entry->name, entrant.name);
  if (row.entry->owner != entrant.owner && !is_named) {
    return absl::PermissionDeniedError(
        absl::StrCat("entry ", id, " is another user's"));
  }
  RETURN_IF_ERROR(book().CheckMayPlay(id));
  if (row.entry->built_in != entrant.built_in ||
      row.entry->revision != entrant.revision) {
    return absl::FailedPreconditionError(
        absl::StrCat("entry ", id, " was begun with another bot"));
  }
  return row.entry;
}

absl::StatusOr<std::shared_ptr<Attempt>> SoloContest::Submit(
    const Entrant& entrant, EntryId resumed,
    std::optional<ResolvedBot> built_in, uint32_t games_at_once,
    Resources resources) {
  RETURN_IF_ERROR(CheckTakesEntries());
  auto attempt =
      std::make_shared<Attempt>(book(), environment(), std::move(built_in),
                                games_at_once, std::move(resources));
  RETURN_IF_ERROR(attempt->Reserve());
  // No refusal comes after this, so a refused call changes nothing.
  ASSIGN_OR_RETURN(auto entry, resumed == 0 ? book().Enter(entrant)
                                            : FindToResume(entrant, resumed));
  if (const auto earlier = std::exchange(attempts_[entry->owner], attempt)) {
    earlier->End(absl::AbortedError(
                     resumed == 0 ? "the same user has begun another entry"
                                  : "another client has resumed this entry"),
                 /*loses_open_games=*/true);
  }
  if (const absl::Status begun = attempt->Begin(std::move(entry)); !begun.ok())
    attempt->End(begun, /*loses_open_games=*/false);
  return attempt;
}

void SoloContest::EndPlay(const absl::Status& reason) {
  for (const auto& [owner, attempt] : std::exchange(attempts_, {}))
    attempt->End(reason, /*loses_open_games=*/reason.ok());
  if (house_attempt_ != nullptr)
    std::exchange(house_attempt_, nullptr)
        ->End(reason, /*loses_open_games=*/false);
  house_bots_.clear();
}

bool SoloContest::PlayOn() {
  std::erase_if(attempts_,
                [](const auto& pair) { return pair.second->has_ended(); });
  for (const auto& [owner, attempt] : attempts_) attempt->TimeOutOverdue();
  PlayHouseBots();
  return !attempts_.empty();
}

absl::StatusOr<bool> SoloContest::AdvanceHouseBot() {
  if (house_attempt_ == nullptr) {
    auto attempt = std::make_unique<Attempt>(
        book(), environment(), house_bots_.back().bot, 1,
        Resources{environment().workers, Lease(environment().memory)});
    RETURN_IF_ERROR(attempt->Reserve());
    house_attempt_ = std::move(attempt);
    RETURN_IF_ERROR(house_attempt_->Begin(house_bots_.back().entry));
  }
  ASSIGN_OR_RETURN(const Attempt::Progress progress,
                   house_attempt_->Advance([](const CustomRun::Turn&) {},
                                           [] { return true; }));
  return progress.has_ended;
}

void SoloContest::PlayHouseBots() {
  constexpr int64_t kRetrySeconds = 60;
  if (house_bots_.empty() || environment().date() < house_resumes_) return;
  const absl::StatusOr<bool> has_ended = AdvanceHouseBot();
  if (has_ended.ok() && !*has_ended) return;
  if (house_attempt_ != nullptr) {
    std::exchange(house_attempt_, nullptr)
        ->End(has_ended.status(), /*loses_open_games=*/false);
  }
  if (!has_ended.ok()) {
    Log(Severity::kWarning, "contest_bot_stopped",
        {{"bot", house_bots_.back().bot.name},
         {"message", has_ended.status().message()}});
  }
  // Memory or the disk may have room again later.
  if (absl::IsResourceExhausted(has_ended.status())) {
    house_resumes_ = environment().date() + kRetrySeconds;
  } else {
    house_bots_.pop_back();
  }
}

}  // namespace snakepit::contests
