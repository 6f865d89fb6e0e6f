#include "server/contests/contests.h"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/secure_random.h"
#include "server/base/status_macros.h"
#include "server/contests/ladder.h"
#include "server/contests/solo_contest.h"

namespace snakepit::contests {
namespace {

constexpr std::chrono::milliseconds kBusyTick(4);
constexpr std::chrono::milliseconds kIdleTick(100);
// In idle ticks.
constexpr int kStandingsInterval = 5;

absl::Status ShuttingDown() {
  return absl::UnavailableError("it is shutting down");
}

// Returns false if it was stopped.
bool Sleep(const std::stop_token& stop, Clock::duration time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(
      lock, stop, time, [&] { return stop.stop_requested(); });
}

}  // namespace

Contests::Contests(const Limits& limits, Quota& memory,
                   const DataFolder* folder)
    : limits_(limits), memory_(memory), folder_(folder) {}

absl::Status Contests::Start(WorkerPool::Share& pool, Decoder decode) {
  const std::lock_guard changing(change_mutex_);
  pool_ = &pool;
  if (folder_ == nullptr || !ContestDatabase::ExistsIn(*folder_))
    return absl::OkStatus();
  RETURN_IF_ERROR(OpenDatabase());
  ASSIGN_OR_RETURN(std::vector<ContestRecord> records,
                   database_->ReadContests());
  for (ContestRecord& record : records) {
    const std::string subject =
        absl::StrCat("cannot read the contest ", Quote(record.settings.name),
                     " in ", folder_->path().string());
    absl::StatusOr<Settings> settings = decode(record.settings.encoded);
    RETURN_IF_ERROR(InField(subject, settings.status()));
    record.settings = *std::move(settings);
    RETURN_IF_ERROR(InField(subject, Host(std::move(record)).status()));
  }
  return absl::OkStatus();
}

absl::Status Contests::OpenDatabase() {
  if (database_ != nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(auto database, ContestDatabase::Open(folder_));
  const std::lock_guard lock(mutex_);
  database_ = std::move(database);
  timekeeper_ =
      std::jthread([this](const std::stop_token& stop) { KeepTime(stop); });
  housekeeper_ =
      std::jthread([this](const std::stop_token& stop) { KeepHouse(stop); });
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Host(ContestRecord record) {
  ASSIGN_OR_RETURN(
      const auto book,
      Scorebook::Open(std::move(record), *database_, limits_, Lease(memory_)));
  std::shared_ptr<Contest> contest;
  if (book->settings().ladder.has_value()) {
    ASSIGN_OR_RETURN(contest, Ladder::Open(book, *pool_));
  } else {
    ASSIGN_OR_RETURN(contest, SoloContest::Open(book, *pool_, memory_));
  }
  book->UpdateStandings(/*has_time=*/false);
  const std::lock_guard lock(mutex_);
  contests_.insert(contests_.begin(), contest);
  return contest;
}

void Contests::BeginDraining() {
  const std::lock_guard changing(change_mutex_);
  is_draining_ = true;
  for (const auto& contest : List()) contest->Halt(ShuttingDown());
}

void Contests::Stop() {
  BeginDraining();
  timekeeper_ = {};
  housekeeper_ = {};
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Create(Settings settings) {
  const std::lock_guard changing(change_mutex_);
  if (is_draining_) return ShuttingDown();
  if (Find(settings.name, /*sees_all=*/true).ok()) {
    return absl::AlreadyExistsError(absl::StrCat(
        "there is already a contest called ", Quote(settings.name)));
  }
  const Limit most = {limits_.max_contests, "contests", "--max-contests"};
  RETURN_IF_ERROR(most.Check(List().size() + 1));
  RETURN_IF_ERROR(OpenDatabase());
  ContestRecord record = {.link = SecureRandomId(),
                          .creation_time = TimeNow(),
                          .settings = std::move(settings)};
  RETURN_IF_ERROR(database_->AddContest(record));
  const int64_t id = record.id;
  absl::StatusOr<std::shared_ptr<Contest>> contest = Host(std::move(record));
  if (!contest.ok()) database_->DeleteContest(id).IgnoreError();
  return contest;
}

absl::Status Contests::Delete(Contest& contest) {
  const std::lock_guard changing(change_mutex_);
  RETURN_IF_ERROR(database_->DeleteContest(contest.book().record().id));
  contest.NoteDeleted();
  contest.Halt(contest.CheckExists());
  const std::lock_guard lock(mutex_);
  std::erase_if(contests_,
                [&](const auto& other) { return other.get() == &contest; });
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Find(
    absl::string_view link_or_name, bool sees_all) const {
  link_or_name = absl::StripAsciiWhitespace(link_or_name);
  std::vector<std::string> names;
  for (const std::shared_ptr<Contest>& contest : List()) {
    const ContestRecord& record = contest->book().record();
    if (record.link == link_or_name) return contest;
    if (!sees_all && !record.settings.is_public) continue;
    if (absl::EqualsIgnoreCase(record.settings.name, link_or_name))
      return contest;
    // A status has room for only so many.
    if (names.size() < 10) names.push_back(record.settings.name);
  }
  return absl::NotFoundError(absl::StrCat(
      "there is no contest called ", Quote(link_or_name),
      names.empty() ? "" : ". " + SuggestChoice(link_or_name, names)));
}

std::vector<std::shared_ptr<Contest>> Contests::List() const {
  const std::lock_guard lock(mutex_);
  return contests_;
}

void Contests::WakeSoon(std::function<void()> wake) {
  const std::lock_guard lock(mutex_);
  viewers_.push_back(std::move(wake));
}

uint64_t Contests::failed_changes() const {
  const std::lock_guard lock(mutex_);
  return database_ == nullptr ? 0 : database_->failed_changes();
}

void Contests::KeepTime(const std::stop_token& stop) {
  for (bool is_busy = false; Sleep(stop, is_busy ? kBusyTick : kIdleTick);) {
    is_busy = false;
    for (const auto& contest : List()) is_busy |= contest->Tick(Clock::now());
  }
}

void Contests::KeepHouse(const std::stop_token& stop) {
  for (uint64_t tick = 0; Sleep(stop, kIdleTick); ++tick) {
    for (const auto& contest : List()) {
      Scorebook& book = contest->book();
      // After a failure, which the database logs, the next round tries again.
      if (!book.overview().is_closed && !book.CheckOpen().ok())
        contest->Close().IgnoreError();
      contest->KeepHouse();
      if (tick % kStandingsInterval == 0)
        book.UpdateStandings(/*has_time=*/true);
    }
    WakeViewers();
    const Clock::time_point end = Clock::now() + kIdleTick / 4;
    database_->SweepRemains([&] { return Clock::now() > end; });
  }
}

void Contests::WakeViewers() {
  std::unique_lock lock(mutex_);
  const std::vector<std::function<void()>> viewers =
      std::exchange(viewers_, {});
  lock.unlock();
  for (const std::function<void()>& wake : viewers) wake();
}

}  // namespace snakepit::contests
